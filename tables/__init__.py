"""The app that models tables and seats, and plays blackjack at them."""
