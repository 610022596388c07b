"""Blackjack: the rules of a hand, a round and a table."""
