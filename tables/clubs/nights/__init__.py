"""A club's nights: ordinary tournaments and friends' tables, with the club attached."""
