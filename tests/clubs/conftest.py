import pytest

from tests.support.clubs import club_at, make_club
from tests.support.people import Visitor, guest


class Fridays:
    """A club that Ann organises, with Bo and Cy. Each is a browser with its player's `id`."""

    def __init__(self):
        self.ann, self.bo, self.cy = map(self.person, ("Ann", "Bo", "Cy"))
        self.path = make_club(self.ann.id, [self.bo.id, self.cy.id])
        self.pk = club_at(self.path).pk

    @staticmethod
    def person(name):
        visitor = guest(name)
        visitor.id = visitor.player.pk
        return visitor

    def post(self, who, action, **fields):
        """Gives the words of the page that it leads to."""
        return who.post(f"{self.path}{action}/", fields, follow=True).text

    def claim(self, member):
        """A new browser that says it is this member."""
        stranger = Visitor()
        stranger.post(f"{self.path}claim/", {"player": member.id})
        stranger.id = stranger.player.pk
        return stranger

    def standings(self, query=""):
        return self.ann.get(f"{self.path}standings.json{query}").json()["standings"]

    def points(self, query=""):
        return {row["player"]: row["points"] for row in self.standings(query)}


@pytest.fixture
def fridays(db):
    return Fridays()
