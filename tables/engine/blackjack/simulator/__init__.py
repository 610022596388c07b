"""The fast simulator: one player, millions of rounds a second. It imports numpy.

`machine` asks the game's own rules and a `strategy` about every hand once, and keeps the answers as
a state machine. `rounds` feeds that machine from thousands of `shoes` at a time, and `runs` adds
up the results.
"""
