"""The first yardstick: the same game on Channels, the way its tutorial builds a chat room."""
