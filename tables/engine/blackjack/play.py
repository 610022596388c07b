"""A round from the deal to the dealer's last card."""

from msgspec.structs import replace

from tables.engine.blackjack import events, legal, pace, payouts, settlement
from tables.engine.blackjack.actions import Action, DecidedBy
from tables.engine.blackjack.dealer import dealer_draws
from tables.engine.blackjack.hand import may_be_natural, score
from tables.engine.blackjack.results import Decision
from tables.engine.blackjack.round import Hand, HandStatus, Round, Spot, Turn
from tables.engine.blackjack.rule_values import HoleCard
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.step import RoundStep
from tables.engine.blackjack.view import dealer_view, hand_view
from tables.engine.chips import Account
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.text import msg


def deal(step: RoundStep, pause: int = 0) -> None:
    """Deal a new round, and play on until a decision is needed."""
    step.emit(events.RoundStarted(step.round.number, after=pause))
    seats = list(step.round.spots)
    for spot in step.round.spots.values():
        step.update_spot(spot.seat, hands=(Hand((), spot.bet.amount),))
    for seat in seats:
        _deal_to_hand(step, seat, 0, pace.BETWEEN_CARDS)
    _deal_to_dealer(step, pace.BETWEEN_CARDS)
    for seat in seats:
        _deal_to_hand(step, seat, 0, pace.BETWEEN_CARDS)
    if step.rules.hole_card is HoleCard.PEEK:
        _deal_to_dealer(step, pace.BETWEEN_CARDS, face_down=True)
    _decide_side_bets(step)
    _make_offers(step)
    _play_on(step)


def decide(step: RoundStep, seat: int, action: Action, by: DecidedBy = DecidedBy.PLAYER) -> None:
    """Take a seat's decision, and play on until another is needed. Raises `Refusal`."""
    round_, allowed = step.round, legal.legal_actions(step.rules, step.round, seat)
    if not allowed:
        raise Refusal(ErrorCode.NOT_YOUR_TURN, msg("It is not your turn."))
    spot, index = round_.spots[seat], round_.hand_in_play(seat)
    hand = spot.hands[index]
    if action not in allowed:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, legal.why_not(step.rules, round_, seat, action))
    decision = Decision(seat, index, action, by, hand.cards, allowed, len(spot.hands))
    step.update(
        decisions=(*round_.decisions, decision),
        asked_insurance=round_.asked_insurance - {seat},
        turn=None,
    )
    _carry_out(step, decision)
    _play_on(step)


def decide_for(step: RoundStep, seat: int, by: DecidedBy) -> None:
    """For an absent player: decline any offer, take any card that cannot hurt, and then stand."""
    allowed = legal.legal_actions(step.rules, step.round, seat)
    total, soft, _ = score(step.round.spots[seat].hands[step.round.hand_in_play(seat)].cards)
    if Action.DECLINE in allowed:
        decide(step, seat, Action.DECLINE, by)
    elif Action.HIT in allowed and total < (17 if soft else 12):
        decide(step, seat, Action.HIT, by)
    else:
        decide(step, seat, Action.STAND, by)


def _carry_out(step: RoundStep, decision: Decision) -> None:
    seat, index, action = decision.seat, decision.hand, decision.action
    player, hands = step.round.spots[seat].player, step.round.spots[seat].hands
    hand = hands[index]
    price = legal.cost(action, hand)
    match action:
        case Action.STAND:
            step.update_hand(seat, index, status=HandStatus.STOOD)
        case Action.SURRENDER:
            step.update_hand(seat, index, status=HandStatus.SURRENDERED)
        case Action.DOUBLE:
            step.move(player, Account.STACK, Account.STAKE, price, "double")
            step.update_hand(seat, index, stake=hand.stake + price, status=HandStatus.DOUBLED)
            _backers_follow(step, decision)
        case Action.SPLIT:
            step.move(player, Account.STACK, Account.STAKE, price, "split")
            halves = [Hand((card,), hand.stake) for card in hand.cards]
            step.update_spot(seat, hands=(*hands[:index], *halves, *hands[index + 1 :]))
            _backers_follow(step, decision)
        case Action.INSURE:
            step.move(player, Account.STACK, Account.STAKE, price, "insurance")
            step.update_spot(seat, insurance=price)

    spot, stack = step.round.spots[seat], step.round.stacks[player]
    shown = [hand_view(spot, hand) for hand in spot.hands]
    step.emit(events.Acted(seat, index, action, decision.by, shown, spot.insurance, stack))
    if action in (Action.HIT, Action.DOUBLE):
        _deal_to_hand(step, seat, index, 0)


def _backers_follow(step: RoundStep, decision: Decision) -> None:
    """On a double or a split, each backer stakes the same again if they can pay for it."""
    behind, index = dict(step.round.behind), decision.hand
    for player, backing in behind.items():
        if backing.seat != decision.seat:
            continue
        stakes = list(backing.stakes)
        added = stakes[index] if stakes[index] <= step.round.stacks[player] else 0
        if decision.action is Action.DOUBLE:
            stakes[index] += added
        else:
            stakes.insert(index + 1, added)
        step.move(player, Account.STACK, Account.STAKE, added, f"{decision.action} behind")
        behind[player] = replace(backing, stakes=tuple(stakes))
    step.update(behind=behind)


def _play_on(step: RoundStep) -> None:
    """Do everything that needs nobody's answer, until one is needed or the round is over."""
    while not (step.result or step.round.awaited):
        if _must_peek(step.round):
            _peek(step)
        elif turn := _next_open_hand(step.round):
            _start_turn(step, turn)
        elif step.stops_for_dealer and step.stops_for_dealer(step.round):
            step.questions += 1
            return
        else:
            while dealer_plays(step.rules, step.round):
                show_dealer_card(step)
            settlement.settle(step)


def _deal_to_hand(step: RoundStep, seat: int, index: int, pause: int) -> None:
    card = step.draw()
    cards = (*step.round.spots[seat].hands[index].cards, card)
    spot = step.update_hand(seat, index, cards=cards)
    if legal.is_charlie(step.rules, cards):
        spot = step.update_hand(seat, index, status=HandStatus.CHARLIE)
    step.emit(events.Dealt(seat, index, card, hand_view(spot, spot.hands[index]), after=pause))


def _deal_to_dealer(step: RoundStep, pause: int, face_down: bool = False) -> None:
    step.update(dealer=(*step.round.dealer, step.draw()), hole_hidden=face_down)
    shows = dealer_view(step.round)
    step.emit(events.Dealt(None, 0, shows.cards[-1], shows, after=pause))


def _decide_side_bets(step: RoundStep) -> None:
    for spot in step.round.spots.values():
        if spot.bet.side_bets:
            cards = (*spot.hands[0].cards, step.round.dealer[0])
            results = [
                payouts.side_result(step.rules, *bet, cards) for bet in spot.bet.side_bets.items()
            ]
            step.update_spot(spot.seat, side_results=tuple(results))
            for result in results:
                step.emit(events.SideBetDecided(spot.seat, result, after=pace.FLIGHT))


def _make_offers(step: RoundStep) -> None:
    """Insurance and early surrender are one question, which every seat answers at once."""
    upcard = step.round.dealer[0]
    if not may_be_natural(upcard):
        return
    offers = {
        seat: legal.offers(step.rules, spot, upcard, step.round.stack_at(seat))
        for seat, spot in step.round.spots.items()
    }
    may_insure = [seat for seat in offers if Action.INSURE in offers[seat]]
    may_surrender = [seat for seat in offers if Action.SURRENDER in offers[seat]]
    if may_insure:
        step.emit(events.InsuranceOffered(may_insure, after=pace.FLIGHT))
    if may_surrender:
        step.emit(events.SurrenderOffered(may_surrender, after=0 if may_insure else pace.FLIGHT))
    if may_insure or may_surrender:
        step.update(asked_insurance=frozenset(may_insure + may_surrender))
        step.questions += 1


def _must_peek(round_: Round) -> bool:
    return round_.hole_hidden and not round_.peeked and may_be_natural(round_.dealer[0])


def _peek(step: RoundStep) -> None:
    natural = score(step.round.dealer).natural
    step.update(peeked=True)
    step.emit(events.Peeked(natural, after=pace.PEEK))
    if natural:
        _show_hole_card(step)
        settlement.settle(step)


def _next_open_hand(round_: Round) -> Turn | None:
    for spot in round_.spots.values():
        for index, hand in enumerate(spot.hands):
            if hand.status is HandStatus.OPEN:
                return Turn(spot.seat, index)
    return None


def _start_turn(step: RoundStep, turn: Turn) -> None:
    if len(step.round.spots[turn.seat].hands[turn.hand].cards) == 1:
        _deal_to_hand(step, *turn, pace.NEXT_HAND)
    spot, stack = step.round.spots[turn.seat], step.round.stack_at(turn.seat)
    if legal.stands_by_itself(step.rules, spot, spot.hands[turn.hand], step.round.dealer[0], stack):
        step.update_hand(*turn, status=HandStatus.STOOD)
    else:
        step.update(turn=turn)
        step.questions += 1
        step.emit(events.TurnStarted(*turn, after=pace.FLIGHT))


def _show_hole_card(step: RoundStep) -> None:
    step.update(hole_hidden=False)
    shows = dealer_view(step.round)
    step.emit(events.HoleShown(step.round.dealer[1], shows, after=pace.HOLE_CARD))


def dealer_move(step: RoundStep) -> None:
    """In a round that has stopped for the dealer: show one card, and settle if it is the last."""
    if dealer_plays(step.rules, step.round):
        show_dealer_card(step)
    if dealer_plays(step.rules, step.round):
        step.questions += 1
    else:
        settlement.settle(step)


def dealer_plays(rules: Rules, round_: Round) -> bool:
    """Whether the dealer has a card to show or to draw, once every player has acted."""
    if round_.hole_hidden:
        return True
    if dealer_draws(rules.dealer_rule, *score(round_.dealer)[:2]) and has_hand_to_beat(round_):
        return True
    may_make_natural = len(round_.dealer) == 1 and may_be_natural(round_.dealer[0])
    return may_make_natural and any(natural_matters(rules, s) for s in round_.spots.values())


def has_hand_to_beat(round_: Round) -> bool:
    for spot in round_.spots.values():
        for hand in spot.hands:
            if is_to_beat(spot, hand):
                return True
    return False


def show_dealer_card(step: RoundStep) -> None:
    if step.round.hole_hidden:
        _show_hole_card(step)
    else:
        _deal_to_dealer(step, pace.DEALER_DRAW)


def natural_matters(rules: Rules, spot: Spot) -> bool:
    """Whether a dealer's natural would change what the spot is paid."""
    if spot.insurance or payouts.is_refunded_by_natural(rules, spot):
        return True
    return not all(
        score(hand.cards).bust or payouts.surrendered_early(rules, hand) for hand in spot.hands
    )


def is_to_beat(spot: Spot, hand: Hand) -> bool:
    if hand.status in (HandStatus.SURRENDERED, HandStatus.CHARLIE):
        return False
    return not (score(hand.cards).bust or payouts.is_natural(spot, hand))
