"""Clubs: a group's standing link, its nights and its seasons."""
