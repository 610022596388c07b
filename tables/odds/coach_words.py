"""What the coach says. Each piece of advice fits two lines of a small phone."""

from typing import NamedTuple

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.counting.bets import BetJudgement
from tables.engine.blackjack.counting.systems import System
from tables.engine.blackjack.odds.judgement import Judgement, Verdict
from tables.engine.text import Number, Text, chips, msg, nmsg, pmsg

_NAMES = {
    # Translators: An action as the coach names it, after a colon: "Coach: hit."
    Action.HIT: pmsg("advice", "hit"),
    Action.STAND: pmsg("advice", "stand"),
    Action.DOUBLE: pmsg("advice", "double"),
    Action.SPLIT: pmsg("advice", "split"),
    Action.SURRENDER: pmsg("advice", "surrender"),
    Action.INSURE: pmsg("advice", "insurance"),
    # Translators: To turn down an early surrender.
    Action.DECLINE: pmsg("advice", "play on"),
}


class Situation(NamedTuple):
    judgement: Judgement
    stake: int
    hand: Text  # as the chart knows it, such as "12 v 4"
    cards: Text  # such as "10,2 v 4"
    is_counting: bool


def recommendation(situation: Situation) -> list[Text]:
    """The sentences to show before a choice is made."""
    judgement = situation.judgement
    best, legal = judgement.advice.best, judgement.advice.values
    # Translators: The coach's advice is one or two sentences on a small phone. Keep them short.
    advice = msg("Coach: %(play)s.", play=_NAMES[best])
    if len(legal) == 1:  # another spot's insurance has taken the chips
        return [advice]
    if judgement.departure:
        return [advice, msg("Index: %(rule)s.", rule=judgement.departure.words)]
    if best is not judgement.chart:
        # Translators: The blank is the name of an action, which you may put in quotation marks.
        chart = msg("Coach: the chart says %(play)s.", play=_NAMES[judgement.chart])
        return [chart, _fine_point(situation)]
    if best is Action.DECLINE and Action.SURRENDER not in legal:
        return _against_insurance(-judgement.value_at(situation.stake, Action.INSURE))
    return [advice, _worth(judgement.value_at(situation.stake, best))]


def remark(situation: Situation, chosen: Action) -> list[Text]:
    """The sentences to show once a choice is made: none, if it was the best."""
    judgement = situation.judgement
    verdict, cost = judgement.cost(chosen).verdict, judgement.cost_at(situation.stake, chosen)
    if verdict is Verdict.BEST:
        return []
    if verdict is Verdict.FINE_POINT:
        gain = nmsg("It gains %(count)s chip.", "It gains %(count)s chips.", chips(cost))
        slight = msg("It is a shade better.")
        return [msg("No mistake."), _fine_point(situation), gain if cost else slight]
    if departure := judgement.departure:
        if judgement.chart is Action.INSURE:
            lesson = msg("Coach: %(play)s.", play=departure.words)
        else:
            # Translators: Such as "Coach, on 16 v 10: stand at 0 or more."
            lesson = msg("Coach, on %(hand)s: %(rule)s.", hand=situation.hand, rule=departure.words)
    elif chosen is not Action.INSURE:
        lesson = msg("Coach: %(play)s.", play=_play(judgement.chart, situation.hand))
    elif situation.is_counting:
        lesson = msg("Coach: the count is too low to insure.")
    else:
        lesson = msg("Coach: never insure.")
    return [lesson, _loss(chosen, cost) if cost else msg("It was a close call.")]


def bet_remark(judged: BetJudgement, system: System) -> list[Text]:
    """The sentences to show once a bet is made: none, if it kept to the ramp."""
    if judged.followed:
        return []
    lesson = msg(
        "Coach: at a count of %(at)s your plan bets %(planned)s, not %(bet)s.",
        at=Number(judged.playing_count, 1 if system.balanced else 0, signed=True),
        planned=chips(judged.planned),
        bet=chips(judged.bet),
    )
    amount = chips(abs(judged.cost))
    if judged.cost > 0:
        cost = nmsg(
            "It cost %(count)s chip on average.", "It cost %(count)s chips on average.", amount
        )
    elif judged.cost < 0 and judged.bet > judged.planned:
        cost = nmsg(
            # Translators: "It" is a bet that was larger than planned.
            "It gains %(count)s chip, but adds risk.",
            "It gains %(count)s chips, but adds risk.",
            amount,
        )
    else:
        cost = msg("It cost nothing this time.")
    return [lesson, cost]


def brief_bet_remark(judged: BetJudgement) -> Text:
    """On a departure from the ramp, to follow the remark on a misplay."""
    planned, bet = chips(judged.planned), chips(judged.bet)
    if judged.cost <= 0:
        # Translators: It follows two other sentences on a small phone. Keep it very short.
        return msg("Plan: bet %(planned)s, not %(bet)s.", planned=planned, bet=bet)
    return msg(
        # Translators: It follows two other sentences on a small phone. Keep it very short.
        "Betting %(bet)s, not %(planned)s, cost %(amount)s.",
        planned=planned,
        bet=bet,
        amount=chips(judged.cost),
    )


def _against_insurance(loss: int) -> list[Text]:
    if not loss:
        return [msg("Coach: no insurance. It is a close call.")]
    return [
        nmsg(
            "Coach: insurance loses %(count)s chip on average.",
            "Coach: insurance loses %(count)s chips on average.",
            chips(loss),
        )
    ]


def _worth(value: int) -> Text:
    if value > 0:
        # Translators: "It" is the action that the coach has just named.
        return nmsg(
            "It wins %(count)s chip on average.",
            "It wins %(count)s chips on average.",
            chips(value),
        )
    if value < 0:
        return nmsg(
            "It loses least, %(count)s chip on average.",
            "It loses least, %(count)s chips on average.",
            chips(-value),
        )
    return msg("It breaks even on average.")


def _fine_point(situation: Situation) -> Text:
    play = _play(situation.judgement.advice.best, situation.cards)
    # Translators: A fine point is a play that suits the exact cards a little more than the chart's.
    return msg("Fine point: %(play)s.", play=play)


def _play(action: Action, hand: Text) -> Text:
    return {
        # Translators: Advice that follows a colon, such as "Coach: hit on 12 v 4."
        Action.HIT: msg("hit on %(hand)s", hand=hand),
        Action.STAND: msg("stand on %(hand)s", hand=hand),
        Action.DOUBLE: msg("double on %(hand)s", hand=hand),
        Action.SPLIT: msg("split %(hand)s", hand=hand),
        Action.SURRENDER: msg("surrender %(hand)s", hand=hand),
        Action.INSURE: msg("insure on %(hand)s", hand=hand),
        Action.DECLINE: msg("play on with %(hand)s", hand=hand),
    }[action]


def _loss(chosen: Action, cost: int) -> Text:
    lost = chips(cost)
    return {
        # Translators: What the player's wrong choice lost on average, against the right one.
        Action.HIT: nmsg("Your hit cost %(count)s chip.", "Your hit cost %(count)s chips.", lost),
        Action.STAND: nmsg(
            "Your stand cost %(count)s chip.", "Your stand cost %(count)s chips.", lost
        ),
        Action.DOUBLE: nmsg(
            "Your double cost %(count)s chip.", "Your double cost %(count)s chips.", lost
        ),
        Action.SPLIT: nmsg(
            "Your split cost %(count)s chip.", "Your split cost %(count)s chips.", lost
        ),
        Action.SURRENDER: nmsg(
            "Your surrender cost %(count)s chip.", "Your surrender cost %(count)s chips.", lost
        ),
        Action.INSURE: nmsg(
            "It cost %(count)s chip on average.", "It cost %(count)s chips on average.", lost
        ),
        Action.DECLINE: nmsg(
            "Playing on cost %(count)s chip.", "Playing on cost %(count)s chips.", lost
        ),
    }[chosen]
