"""A round from the deal to the dealer's last card."""

from tables.engine.blackjack import events, legal, pace, payouts, settlement
from tables.engine.blackjack.actions import Action, DecidedBy
from tables.engine.blackjack.dealer import dealer_draws
from tables.engine.blackjack.hand import may_be_natural, score
from tables.engine.blackjack.results import Decision
from tables.engine.blackjack.round import Box, Hand, HandStatus, Round, Turn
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
    seats = list(step.round.boxes)
    for box in step.round.boxes.values():
        step.update_box(box.seat, hands=(Hand((), box.bet.amount),))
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
    box, index = round_.boxes[seat], round_.hand_in_play(seat)
    hand = box.hands[index]
    if action not in allowed:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, legal.why_not(step.rules, round_, seat, action))
    decision = Decision(seat, index, action, by, hand.cards, allowed, len(box.hands))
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
    total, soft, _ = score(step.round.boxes[seat].hands[step.round.hand_in_play(seat)].cards)
    if Action.DECLINE in allowed:
        decide(step, seat, Action.DECLINE, by)
    elif Action.HIT in allowed and total < (17 if soft else 12):
        decide(step, seat, Action.HIT, by)
    else:
        decide(step, seat, Action.STAND, by)


def _carry_out(step: RoundStep, decision: Decision) -> None:
    seat, index, action = decision.seat, decision.hand, decision.action
    hands = step.round.boxes[seat].hands
    hand = hands[index]
    price = legal.cost(action, hand)
    match action:
        case Action.STAND:
            step.update_hand(seat, index, status=HandStatus.STOOD)
        case Action.SURRENDER:
            step.update_hand(seat, index, status=HandStatus.SURRENDERED)
        case Action.DOUBLE:
            step.move(seat, Account.STACK, Account.STAKE, price, "double")
            step.update_hand(seat, index, stake=hand.stake + price, status=HandStatus.DOUBLED)
        case Action.SPLIT:
            step.move(seat, Account.STACK, Account.STAKE, price, "split")
            halves = [Hand((card,), hand.stake) for card in hand.cards]
            step.update_box(seat, hands=(*hands[:index], *halves, *hands[index + 1 :]))
        case Action.INSURE:
            step.move(seat, Account.STACK, Account.STAKE, price, "insurance")
            step.update_box(seat, insurance=price)

    box = step.round.boxes[seat]
    shown = [hand_view(box, hand) for hand in box.hands]
    step.emit(events.Acted(seat, index, action, decision.by, shown, box.insurance, box.stack))
    if action in (Action.HIT, Action.DOUBLE):
        _deal_to_hand(step, seat, index, 0)


def _play_on(step: RoundStep) -> None:
    """Do everything that needs nobody's answer, until one is needed or the round is over."""
    while not (step.result or step.round.awaited):
        if _must_peek(step.round):
            _peek(step)
        elif turn := _next_open_hand(step.round):
            _start_turn(step, turn)
        else:
            _play_dealer(step)
            settlement.settle(step)


def _deal_to_hand(step: RoundStep, seat: int, index: int, pause: int) -> None:
    card = step.draw()
    cards = (*step.round.boxes[seat].hands[index].cards, card)
    box = step.update_hand(seat, index, cards=cards)
    if legal.is_charlie(step.rules, cards):
        box = step.update_hand(seat, index, status=HandStatus.CHARLIE)
    step.emit(events.Dealt(seat, index, card, hand_view(box, box.hands[index]), after=pause))


def _deal_to_dealer(step: RoundStep, pause: int, face_down: bool = False) -> None:
    step.update(dealer=(*step.round.dealer, step.draw()), hole_hidden=face_down)
    shows = dealer_view(step.round)
    step.emit(events.Dealt(None, 0, shows.cards[-1], shows, after=pause))


def _decide_side_bets(step: RoundStep) -> None:
    for box in step.round.boxes.values():
        if box.bet.side_bets:
            cards = (*box.hands[0].cards, step.round.dealer[0])
            results = [
                payouts.side_result(step.rules, *bet, cards) for bet in box.bet.side_bets.items()
            ]
            step.update_box(box.seat, side_results=tuple(results))
            for result in results:
                step.emit(events.SideBetDecided(box.seat, result, after=pace.FLIGHT))


def _make_offers(step: RoundStep) -> None:
    """Insurance and early surrender are one question, which every seat answers at once."""
    upcard = step.round.dealer[0]
    if not may_be_natural(upcard):
        return
    offers = {seat: legal.offers(step.rules, box, upcard) for seat, box in step.round.boxes.items()}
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
    for box in round_.boxes.values():
        for index, hand in enumerate(box.hands):
            if hand.status is HandStatus.OPEN:
                return Turn(box.seat, index)
    return None


def _start_turn(step: RoundStep, turn: Turn) -> None:
    if len(step.round.boxes[turn.seat].hands[turn.hand].cards) == 1:
        _deal_to_hand(step, *turn, pace.NEXT_HAND)
    box = step.round.boxes[turn.seat]
    if legal.stands_by_itself(step.rules, box, box.hands[turn.hand], step.round.dealer[0]):
        step.update_hand(*turn, status=HandStatus.STOOD)
    else:
        step.update(turn=turn)
        step.questions += 1
        step.emit(events.TurnStarted(*turn, after=pace.FLIGHT))


def _show_hole_card(step: RoundStep) -> None:
    step.update(hole_hidden=False)
    shows = dealer_view(step.round)
    step.emit(events.HoleShown(step.round.dealer[1], shows, after=pace.HOLE_CARD))


def _play_dealer(step: RoundStep) -> None:
    rules, round_ = step.rules, step.round
    boxes = round_.boxes.values()
    if round_.hole_hidden:
        _show_hole_card(step)
    elif may_be_natural(round_.dealer[0]) and any(_natural_matters(rules, box) for box in boxes):
        _deal_to_dealer(step, pace.DEALER_DRAW)
    if any(_is_to_beat(box, hand) for box in boxes for hand in box.hands):
        while dealer_draws(rules.dealer_rule, *score(step.round.dealer)[:2]):
            _deal_to_dealer(step, pace.DEALER_DRAW)


def _natural_matters(rules: Rules, box: Box) -> bool:
    """Whether a dealer's natural would change what the box is paid."""
    if box.insurance or payouts.is_refunded_by_natural(rules, box):
        return True
    return not all(
        score(hand.cards).bust or payouts.surrendered_early(rules, hand) for hand in box.hands
    )


def _is_to_beat(box: Box, hand: Hand) -> bool:
    if hand.status in (HandStatus.SURRENDERED, HandStatus.CHARLIE):
        return False
    return not (score(hand.cards).bust or payouts.is_natural(box, hand))
