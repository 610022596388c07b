"""What a club needs to hear of a tournament. Each is sent inside the transaction that causes it."""

from django.dispatch import Signal

finished = Signal()  # with `tournament` and `state`
amended = Signal()  # after the finish, with `tournament`, `before` and `after`. It may be refused
played_again = Signal()  # with `old` and `new`. A receiver may raise `Refusal`
