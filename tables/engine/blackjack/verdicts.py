"""Why a hand won or lost. Each is a few words, shown under the hand."""

from tables.engine.facts import fact, fixed_fact
from tables.engine.text import Text, msg, nmsg

# Translators: why a hand won: its first two cards made 21.
NATURAL = fixed_fact("natural", msg("Blackjack"))
# Translators: the player and the dealer, so the bet is returned.
BOTH_NATURAL = fixed_fact("both_natural", msg("Both have blackjack"))
DEALER_NATURAL = fixed_fact("dealer_natural", msg("Dealer has blackjack"))
DEALER_BUST = fixed_fact("dealer_bust", msg("Dealer busts"))
# Translators: the hand was given up, for half of its bet.
SURRENDERED = fixed_fact("surrendered", msg("Surrendered"))
FIRST_BET_TAKEN = fixed_fact("first_bet_taken", msg("Dealer blackjack takes the first bet"))
ADDED_BET_RETURNED = fixed_fact("added_bet_returned", msg("Only the first bet is lost"))
# Translators: the round was called off, and its bets were returned.
VOID = fixed_fact("void", msg("Void"))


@fact("bust")
def bust(total: int) -> Text:
    # Translators: the hand went over 21.
    return msg("Bust with %(total)s", total=total)


@fact("charlie")
def charlie(cards: int) -> Text:
    # Translators: a hand that wins by holding this many cards without going over 21.
    return nmsg("%(count)s-card Charlie", "%(count)s-card Charlie", cards)


@fact("beats")
def beats(total: int, dealer: int) -> Text:
    # Translators: the player's total and the dealer's, as in "20 beats 18".
    return msg("%(total)s beats %(dealer)s", total=total, dealer=dealer)


@fact("loses_to")
def loses_to(total: int, dealer: int) -> Text:
    # Translators: the player's total and the dealer's, as in "18 loses to 20".
    return msg("%(total)s loses to %(dealer)s", total=total, dealer=dealer)


@fact("ties")
def ties(total: int) -> Text:
    # Translators: the player and the dealer have the same total.
    return msg("Both have %(total)s", total=total)
