"""How long the dealer takes over each part of a round, in milliseconds, at the normal pace.

Events carry these pauses, so screens and deadlines agree on when a card has landed.
"""

FLIGHT = 250
BETWEEN_CARDS = 140
NEXT_HAND = 450
PEEK = 600
HOLE_CARD = 500
DEALER_DRAW = 700
SHUFFLE = 900
VERDICT = 700
RESULTS = 2500
