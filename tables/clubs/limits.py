"""How large a club can grow. How many a player may organise is one of the room's settings."""

MOST_MEMBERS = 200
MOST_CLAIMS = 20  # that wait for an answer in one club
CLUBS_PER_DAY = 1000  # started in the whole room
