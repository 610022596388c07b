"""Learning perfect play: a table of one's own, and drills."""
