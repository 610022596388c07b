"""What must hold under any rules, whatever anyone sends."""

import json
import random
import re
from collections import Counter
from functools import cache
from itertools import pairwise

import hypothesis
import msgspec
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tables.engine import DECK, Action, Refusal, Shoe, replay_round, score
from tables.engine.blackjack import events
from tables.engine.blackjack.bets import Bet
from tables.engine.blackjack.dealt_round import DealtRound
from tables.engine.blackjack.replay import replay_record
from tables.engine.blackjack.round_file import to_round_file
from tables.engine.blackjack.side_bets import SideBet
from tables.engine.table import commands
from tables.engine.table.apply import apply
from tables.engine.table.backer_views import backer_views
from tables.engine.table.events import BackersChanged, DiscardsReshuffled, Sat
from tables.engine.table.purses import SIGNED_IN
from tables.engine.table.shoe_record import ShoeRecord, first_mismatch, read_record
from tables.engine.table.state import Options, Pace, TableKind
from tables.engine.table.stored import EVENTS, STATES
from tables.engine.table.view import view
from tables.live import protocol
from tables.live.encoding import as_stored, encode, unworded
from tables.live.table_encoder import TableEncoder
from tests.support.engine import Felt
from tests.support.room import ROOT

CHOICES = {
    "decks": [1, 1, 2, 6, 8],
    "dealer_rule": ["S17", "H17"],
    "blackjack_pays": ["3:2", "6:5", "7:5", "1:1", "2:1"],
    "double_on": ["any", "9-11", "10-11"],
    "max_hands": [1, 2, 3, 4],
    "surrender": ["none", "late", "early", "early_no_ace"],
    "natural_takes": ["all", "original"],
    "charlie": [0, 0, 5, 6, 7],
    "hole_card": ["peek", "none"],
    "penetration": [0, 0.5, 0.85, 0.85],
    "seat_count": [7, 7, 3, 1],
    "max_spots": [1, 2, 3],
    "bet_behind": [True, True, False],
    **dict.fromkeys(["double_after_split", "resplit_aces", "hit_split_aces"], (True, False)),
    **dict.fromkeys(["insurance", "perfect_pairs", "twenty_one_plus_three"], (True, False)),
}
any_rules = st.fixed_dictionaries({name: st.sampled_from(c) for name, c in CHOICES.items()})
SEED = bytes(32)
NOW = 1_800_000_000_000


def evenings(test):
    # A smaller seed is no simpler an evening, so there is nothing to shrink.
    quick = settings(max_examples=40, phases=[Phase.generate])
    same_for_every_test = hypothesis.seed(17)  # so that `played` plays each only once
    return same_for_every_test(quick(given(rules=any_rules, seed=st.integers(0, 2**32))(test)))


def any_command(dice, state):
    """Mostly what keeps a game going, with everything else mixed in."""
    player, round_ = dice.randint(1, 8), state.round_number
    if any(each.rebet_at for each in state.people) and dice.random() < 0.3:
        return commands.Tick()
    if state.people and dice.random() < 0.05:
        return commands.AutoRebet(dice.choice(state.people).id, dice.random() < 0.9)
    if (state.rules.max_spots > 1 or state.rules.bet_behind) and dice.random() < 0.25:
        return any_spot_or_backing(dice, state, player)
    if dice.random() < 0.75:
        if state.awaited:
            seat = dice.choice([seat for seat in view(state).seats if seat.actions])
            splits = Action.SPLIT in seat.actions and dice.random() < 0.8
            action = Action.SPLIT if splits else dice.choice(seat.actions)
            return commands.Act(seat.player, state.decision, action, seat.seat)
        if player not in state.players:
            chips, bot = dice.choice([7, 15, 40, 1000]) * 100, player == 8
            return commands.Sit(player, "", chips, bot=bot, wait=not bot and dice.random() < 0.5)
        sides = {side: 200 for side in SideBet if dice.random() < 0.2}
        seat = dice.choice(state.seats_of(player)).number
        return commands.PlaceBet(player, round_, dice.choice([5, 7, 13]) * 100, sides, "x", seat)
    rule = dice.choice(list(CHOICES))
    changed = replace(state.rules, **{rule: dice.choice(CHOICES[rule])})
    is_open, pace = dice.random() < 0.9, dice.choice(list(Pace))
    options = replace(state.options, open=is_open, clocks=player > 2, pace=pace)
    player = dice.choice([player, player, *state.backers][:4])
    return dice.choice(
        [
            commands.Act(player, state.decision - dice.randint(0, 1), dice.choice(list(Action))),
            commands.PlaceBet(player, round_ - dice.randint(0, 1), dice.randint(-5, 600) * 50),
            commands.WithdrawBet(player, round_),
            commands.StandAhead(player, round_, dice.random() < 0.7),
            commands.SitOut(player, dice.random() < 0.5),
            dice.choice(
                [commands.HoldRebet(player, round_), commands.SeedRebet(player, round_, "y")]
            ),
            commands.Leave(player),
            commands.Refill(player),
            commands.Grant(player, 1_50, "a gift"),
            commands.Attend("a", frozenset(dice.sample(range(1, 13), 9)), 0),
            commands.Configure(changed, options),
            commands.VoidRound("a test") if dice.random() < 0.2 else commands.Resume(),
            *[commands.Tick()] * 4,
        ]
    )


def any_spot_or_backing(dice, state, player):
    """Players 9 to 12 never ask for a seat. Those above 12 are accounts that guests sign in to."""
    seat, backer = dice.choice([*state.seats, 1]), dice.randint(5, 12)
    backer = 9 if backer == 8 else backer  # 8 is a bot
    behind = commands.BetBehind(
        player=backer,
        chips=0 if backer in state.backers else dice.choice([7, 15, 1000]) * 100,
        round=state.round_number + bool(state.round),
        seat=seat,
        amount=dice.choice([5, 7]) * 100,
        repeat=dice.random() < 0.6,
    )
    bets = {each.number: Bet(5_00) for each in state.seats_of(player) if dice.random() < 0.8}
    return dice.choice(
        [
            *[behind] * 5,
            *[commands.AddSpot(player)] * 3,
            commands.DropSpot(player, seat),
            commands.PlaceBets(player, state.round_number, bets),
            dice.choice(
                [
                    commands.Remove(backer),
                    commands.CarryOver(backer, dice.randint(13, 14), chips=50_00),
                    commands.Leave(dice.randint(13, 14)),
                ]
            ),
        ]
    )


def evening(rules, seed, length=250):
    """Yields the felt and the next command, and then tries that command."""
    options = Options(kind=TableKind.FRIENDS, refill=20_00) if seed % 4 == 3 else None
    dice, felt = random.Random(seed), Felt(players=0, options=options, salt=seed, **rules)
    felt.now = NOW
    for _ in range(length):
        command = any_command(dice, felt.state)
        felt.now += dice.choice([100, 40_000]) if command == commands.Tick() else 100
        yield felt, command
        if attempt(felt.state, command, felt.now):
            felt.do(command)
            felt.seat_the_line()


def attempt(state, command, now=0):
    try:
        return apply(state, command, now, SEED)
    except Refusal:
        return None


def played(rules, seed):
    return _played_once(tuple(rules.items()), seed)


@cache
def _played_once(rules, seed):
    *_, (felt, _) = evening(dict(rules), seed)
    return felt.steps


@evenings
def test_chips_are_conserved(rules, seed):
    held, players_net = Counter(), 0
    for step in played(rules, seed):
        for transfer in step.transfers:
            assert transfer.amount > 0 or transfer.reason == SIGNED_IN
            held[transfer.player, transfer.source] -= transfer.amount
            held[transfer.player, transfer.target] += transfer.amount
        if record := step.record:
            players_net += sum(each.net for each in (*record.result.seats, *record.behind))
        for player in range(1, 15):
            chips, purse = step.state.chips_of(player), step.state.purses.get(player)
            assert min(chips) >= 0
            kept = purse.kept if purse else 0
            assert held[player, "stack"] == chips.stack + chips.arriving + kept
            assert held[player, "stake"] == chips.staked
        assert sum(held[player, "house"] for player in range(1, 15)) == -players_net


@evenings
def test_every_seat_has_a_player_and_every_backer_has_none(rules, seed):
    for step in played(rules, seed):
        state = step.state
        held = Counter(seat.player for seat in state.seats.values())
        assert held.keys() == state.players.keys()
        assert max(held.values(), default=1) <= state.rules.max_spots
        assert max(state.seats, default=1) <= state.rules.seat_count
        assert all(state.seats[each.seat].player == each.id for each in state.players.values())
        assert not state.backers.keys() & state.players.keys()
        assert all(each.bet.seat in state.seats for each in state.backers.values() if each.bet)


@evenings
def test_a_screen_that_follows_the_events_knows_every_backer(rules, seed):
    known = {}
    for step in played(rules, seed):
        for event in step.events:
            if isinstance(event, BackersChanged):
                known = {id_: row for id_, row in known.items() if id_ not in event.gone}
                known |= {row.player: row for row in event.backers}
        assert known == {row.player: row for row in backer_views(step.state)}


@evenings
def test_nobody_is_seated_ahead_of_someone_who_is_there_and_waiting(rules, seed):
    for before, after in pairwise(played({**rules, "seat_count": 2}, seed)):
        waiting = [waiter.player for waiter in before.state.line if waiter.away_since is None]
        sat = [event.player for event in after.events if isinstance(event, Sat)]
        assert not sat or not waiting or sat == waiting[:1]
        assert not any(waiter.player in after.state.players for waiter in after.state.line)


def rebets(steps):
    """Each player just before the table bet for them, with that step."""
    for before, after in pairwise(steps):
        bettors = {each.player for each in after.transfers if each.reason == "bet"}
        if after.now - before.now == 40_000:  # only a tick comes this late
            yield from ((each, after) for each in before.state.people if each.id in bettors)


@evenings
def test_the_table_bets_only_what_a_present_player_asked_it_to(rules, seed):
    steps = played(rules, seed)
    for player, step in rebets(steps):
        staked = [t.amount for t in step.transfers if (t.player, t.reason) == (player.id, "bet")]
        last_bets = [seat.last_bet for seat in step.before.seats_of(player.id) if seat.last_bet]
        assert staked == [sum(bet.total for bet in last_bets)]
        assert player.auto_rebet
        assert not any([player.away, player.absent, player.sitting_out])
    for step in steps:
        for player in step.state.players.values():
            can_rebet = player.auto_rebet and not (
                step.state.has_bet(player.id) or step.state.round
            )
            assert can_rebet or player.rebet_at is None


@evenings
def test_setting_the_clock_back_leaves_no_time_behind(rules, seed):
    for step in played(rules, seed)[::5]:
        state = apply(step.state, commands.ClockSetBack(10**11), step.now - 10**11, SEED).state
        stored = STATES.encode(replace(state, shoe=None))
        assert max(map(int, re.findall(r"\d+", stored))) < NOW - 10**10


@evenings
def test_no_card_is_dealt_twice(rules, seed):
    seen = {}
    for step in played(rules, seed):
        if record := step.record:
            hands = [hand.cards for seat in record.result.seats for hand in seat.hands]
            on_the_felt = Counter(
                card for cards in [*hands, record.result.dealer] for card in cards
            )
            assert on_the_felt == Counter(record.cards) <= Counter(DECK * record.rules.decks)
            # A dry shoe deals its discards again, but only to finish its last round.
            fresh = record.cards[: 52 * record.rules.decks - record.first_card]
            seen.setdefault(record.shoe, Counter()).update(fresh)
            assert seen[record.shoe] <= Counter(DECK * record.rules.decks)


@evenings
def test_exactly_the_advertised_actions_are_accepted(rules, seed):
    for felt, _ in evening(rules, seed, length=100):
        state = felt.state
        for seat in felt.view.seats:
            accepted = {
                action
                for action in Action
                if attempt(state, commands.Act(seat.player, state.decision, action, seat.seat))
            }
            ahead = commands.StandAhead(seat.player, state.round_number, seat=seat.seat)
            drop = commands.DropSpot(seat.player, seat.seat)
            assert bool(attempt(state, drop)) == seat.can_drop_spot
            assert bool(attempt(state, commands.AddSpot(seat.player))) == seat.can_add_spot
            assert accepted == set(seat.actions)
            assert bool(attempt(state, commands.Refill(seat.player))) == seat.can_refill
            assert bool(attempt(state, ahead)) == seat.can_stand_ahead


@evenings
def test_a_command_refused_or_not_never_touches_the_state_it_was_given(rules, seed):
    for felt, command in evening(rules, seed):
        stored = STATES.encode(felt.state)
        attempt(felt.state, command, felt.now)
        assert STATES.decode(stored) == felt.state


@evenings
def test_nothing_changes_in_view_without_a_new_version(rules, seed):
    steps = played(rules, seed)
    for before, after in pairwise(steps):
        assert after.state.version == before.state.version + bool(after.events)
        assert after.events or view(after.state) == view(before.state)


@evenings
def test_every_round_ends_though_nobody_answers(rules, seed):
    *_, (felt, _) = evening(rules, seed, length=20 + seed % 100)
    for _ in range(40):  # seven seats of four hands, and a few other deadlines
        if felt.state.bettors:
            felt.wait()
    assert felt.state.round is None
    assert not felt.state.bettors


@evenings
def test_every_round_replays_to_the_same_result(rules, seed):
    for step in played(rules, seed):
        if record := step.record:
            replayed = replay_record(record).record
            assert (replayed.result, replayed.behind) == (record.result, record.behind)
            filed = replay_round(json.loads(json.dumps(to_round_file(record))))
            again = filed.result
            assert (again.dealer, again.void) == (record.result.dealer, record.result.void)
            for seat, was in zip(again.seats, record.result.seats, strict=True):
                assert replace(seat, player=was.player, bot=was.bot) == was
            for backer, was in zip(filed.behind, record.behind, strict=True):
                assert replace(backer, player=was.player) == was


def shoe_records(steps):
    """Each retired shoe's record as it is downloaded."""
    records = [step.record for step in steps if step.record]
    for shoe in (shoe for step in steps for shoe in step.shoes if shoe.retired):
        record = ShoeRecord(
            version=1,
            decks=shoe.decks,
            commitment=shoe.commitment,
            server_seed=shoe.server_seed.hex(),
            player_seeds=shoe.player_seeds or (),
            discards_reshuffled=shoe.discards_reshuffled,
            dealt=shoe.order.dealt,
            rounds_dealt=tuple(DealtRound.of(r) for r in records if r.shoe == shoe.number),
        )
        yield json.loads(json.dumps(record.to_json()))


@evenings
def test_every_honest_shoe_verifies_with_or_without_its_decisions(rules, seed):
    for record in shoe_records(played(rules, seed)):
        assert first_mismatch(read_record(record)) is None
        for round_ in record["rounds_dealt"]:
            del round_["round_file"]
        assert first_mismatch(read_record(record)) is None


def any_round_file(dice):
    seats = [
        {"bet": dice.choice([5, 10, 10, 10, 10, 10.5, 600]), "stack": dice.choice([9, 15, 99, 99])}
        for _ in range(dice.randint(1, 2))
    ]
    actions = [f"{dice.randint(1, len(seats))} {dice.choice(list(Action))}" for _ in range(3)]
    file = {
        "rules": {name: dice.choice(values) for name, values in CHOICES.items()},
        "seats": seats,
        "cards": dice.choices(DECK, k=dice.randint(3, 15)),
        "actions": actions[: dice.randint(0, 3)],
    }
    if dice.random() < 0.3:
        part = dice.choice([file, file["rules"], seats[0]])
        junk = [None, -1, 0, 3, 1e308, "1.000", "", [], {}, ["x"], {"perfect_pairs": 8}, True]
        part[dice.choice([*part, "void", "seat", "name", "side_bets", "spot_of", "behind"])] = (
            dice.choice(junk)
        )
    return file


def test_a_round_file_is_refused_only_with_the_documented_codes():
    listed = (ROOT / "docs/developers/files.md").read_text().split("The codes are")[1].split(".")[0]
    dice, codes = random.Random(1), set()
    for _ in range(3000):
        try:
            replay_round(any_round_file(dice))
        except Refusal as refusal:
            codes.add(refusal.code)
    assert codes == set(re.findall(r"`(\w+)`", listed))


def sent(step):
    return msgspec.json.encode([step.events, view(step.state)], enc_hook=str)


@evenings
def test_changing_a_hidden_card_changes_nothing_that_is_sent_before_its_reveal(rules, seed):
    dice = random.Random(seed)
    for felt, command in evening(rules, seed):
        state = felt.state
        real = attempt(state, command, felt.now)
        if not real or not state.shoe.shuffled or real.shoes or real.state.shoe.discards_reshuffled:
            continue
        # Change the burn card, every card that stays in the shoe, and the seed.
        cards, reached = list(state.shoe.order.cards), real.state.shoe.order.position
        cards[0], cards[reached:] = dice.choice(DECK), dice.choices(DECK, k=len(cards) - reached)
        # And the hole card, whether it is down already or about to be dealt.
        if real.state.round and real.state.round.hole_hidden:
            upcard, hole = real.state.round.dealer[0], dice.choice(DECK)
            if score([upcard, hole]).natural:
                continue
            if state.round:
                state = replace(state, round=replace(state.round, dealer=(upcard, hole)))
            else:
                dealt = [event for event in real.events if isinstance(event, events.Dealt)]
                place = [event.card for event in dealt].index(None)
                cards[state.shoe.order.position + place] = hole
        shoe = Shoe(tuple(cards), state.shoe.order.position)
        state = replace(state, shoe=replace(state.shoe, order=shoe, server_seed=SEED))
        assert sent(attempt(state, command, felt.now)) == sent(real)


def test_these_evenings_reach_the_corners_of_the_rules():
    rules = {"decks": 1, "penetration": 0.85, "surrender": "late", "perfect_pairs": True}
    steps = [step for seed in range(36) for step in played(rules, seed)]
    happened = [event for step in steps for event in step.events]
    acted = [event for event in happened if isinstance(event, events.Acted)]
    assert {event.action for event in acted} == set(Action)
    assert {event.by for event in acted} == {"player", "clock", "leaving"}
    assert len(list(rebets(steps))) >= 20
    assert any(step.state.line for step in steps)
    assert max(len(event.hands) for event in acted) >= 3
    assert {DiscardsReshuffled, events.SideBetDecided} <= set(map(type, happened))
    crowded = {"max_spots": 3, "bet_behind": True}
    records = [step.record for seed in range(24) for step in played(crowded, seed) if step.record]
    assert any(len({s.player for s in r.result.seats}) < len(r.result.seats) for r in records)
    backed = [each for record in records for each in record.behind]
    assert any(len(each.stakes) > 1 for each in backed)
    assert any(each.stakes[0] > each.bet for each in backed)
    shoes = [shoe for seed in range(20) for shoe in shoe_records(played(rules, seed))]
    assert any(round_["void"] for shoe in shoes for round_ in shoe["rounds_dealt"])


@evenings
def test_an_encoder_that_reuses_parts_gives_what_encoding_afresh_does(rules, seed):
    encoder = TableEncoder()
    for step in played(rules, seed):
        state, events = step.state, unworded(step.events)
        assert encoder.stored_state(state) == STATES.encode(state)
        assert as_stored(events) == EVENTS.encode(step.events)
        frame = json.loads(protocol.frame(1, 0, state, 0, events, encoder).message("en"))
        assert [frame["events"], frame["view"]] == json.loads(encode([step.events, view(state)]))
