"""A tournament's own rules: seating, ranking, the cut and its states. Its tables play the cards."""
