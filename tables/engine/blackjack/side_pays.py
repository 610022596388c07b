"""The rule `side_pays`: where a table's side bets pay other than the usual."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, TypeVar

from tables.engine.blackjack.side_bets import SIDE_GAMES, SideBet
from tables.engine.text import ENGLISH, AllOf, Language, OneOf, Text, msg
from tables.engine.typed_numbers import InvalidNumber, read_whole_number

PAYS_RANGE = (1, 10_000)
_MOST_NAMED = 2  # hands in a notice, which must fit a phone

# A form's box for each winning hand, by name.
PAY_BOXES = {
    f"side_pays.{side_bet}.{hand}": (side_bet, hand)
    for side_bet, game in SIDE_GAMES.items()
    for hand in game.usual_pays
}

T = TypeVar("T")


class InvalidPays(ValueError):
    def __init__(self, text: Text) -> None:
        super().__init__(str(text))
        self.text = text


class SidePays(dict[str, dict[str, int]]):
    """Like `{"perfect_pairs": {"perfect_pair": 30}}`. It is part of `Rules`: never change one."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.lines()))

    def lines(self) -> Iterator[tuple[SideBet, str, int]]:
        for side_bet, hands in self.items():
            for hand, pays in hands.items():
                yield SideBet(side_bet), hand, pays

    def table(self, side_bet: SideBet) -> dict[str, int]:
        """What each winning hand pays, to one."""
        return SIDE_GAMES[side_bet].usual_pays | self.get(side_bet, {})


USUAL_PAYS = SidePays()


def read_side_pays(value: object, language: Language = ENGLISH) -> SidePays:
    """Leaves out what is usual, so that tables which pay alike have equal rules."""
    if value == USUAL_PAYS:
        return USUAL_PAYS
    given, differences = _by_name(value, SIDE_GAMES), SidePays()
    for side_bet, game in SIDE_GAMES.items():
        typed = _by_name(given.get(side_bet, {}), game.usual_pays)
        for hand, usual in game.usual_pays.items():
            try:
                pays = read_whole_number(
                    typed.get(hand, usual), within=PAYS_RANGE, language=language
                )
            except InvalidNumber as error:
                raise InvalidPays(_about(side_bet, hand, error.text)) from None
            if pays != usual:
                differences.setdefault(side_bet.value, {})[hand] = pays
    return differences


def changed_by(pays: Mapping[str, Mapping[str, T]], lines: Mapping[str, T]) -> dict[str, Any]:
    """Flags and forms name one hand at a time, as `lucky_lucky.suited_21`. Nothing is checked."""
    changed = {side_bet: dict(hands) for side_bet, hands in pays.items()}
    for line, value in lines.items():
        side_bet, _, hand = line.strip().lower().partition(".")
        changed.setdefault(side_bet, {})[hand] = value
    return changed


def typed_pays(form: Mapping[str, Any]) -> dict[str, Any]:
    """What is in `PAY_BOXES`, unchecked. An empty box pays the usual."""
    filled = [box for box in PAY_BOXES if (form.get(box) or "").strip()]
    return changed_by({}, {box.partition(".")[2]: form[box] for box in filled})


def describe(pays: SidePays, side_bets: Collection[SideBet] = SIDE_GAMES) -> Text:
    lines = [
        _about(side_bet, hand, odds_words(won, 1))
        for side_bet, hand, won in pays.lines()
        if side_bet in side_bets
    ]
    if not lines:
        return msg("Side bets pay as usual")
    if len(lines) > _MOST_NAMED:
        lines = [_whole_table(pays, SideBet(name)) for name in pays if name in side_bets]
    return msg("Side bets pay as usual, except for: %(changes)s", changes=AllOf(tuple(lines)))


def _whole_table(pays: SidePays, side_bet: SideBet) -> Text:
    figures = "/".join(map(str, pays.table(side_bet).values()))
    # Translators: what a side bet's hands pay, best first, as in "Perfect Pairs 25/12/6".
    return msg("%(side_bet)s %(pays)s", side_bet=SIDE_GAMES[side_bet].title, pays=figures)


def odds_words(won: int, staked: int) -> Text:
    # Translators: what a bet pays, such as "3 to 2".
    return msg("%(won)s to %(staked)s", won=won, staked=staked)


def _about(side_bet: SideBet, hand: str, words: Text) -> Text:
    game = SIDE_GAMES[side_bet]
    # Translators: for example "Flush (21+3): 9 to 1".
    return msg(
        "%(hand)s (%(side_bet)s): %(words)s",
        hand=game.hands[hand].name,
        side_bet=game.title,
        words=words,
    )


def _by_name(value: object, names: Collection[str]) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise _not_one_of(('{"perfect_pairs": {"perfect_pair": 30}}',), value)
    named = {str(name).strip().lower(): each for name, each in value.items()}
    for name in named:
        if name not in names:
            raise _not_one_of(tuple(map(str, names)), name)
    return named


def _not_one_of(choices: tuple[str, ...], value: object) -> InvalidPays:
    typed = "null" if value is None else repr(value)  # as the file has it
    return InvalidPays(
        msg("Write %(choices)s, not %(typed)s.", choices=OneOf(choices), typed=typed)
    )
