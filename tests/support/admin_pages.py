"""Using the admin's pages as a browser would, in this process."""

import html
import re
from html.parser import HTMLParser

from django.utils.html import strip_tags


def words_of(response):
    """What the page says, without its markup or the marks that isolate names."""
    text = html.unescape(strip_tags(response.text.replace("<", " <")))
    return " ".join(re.sub("[\u2066-\u2069]", "", text).split())


class OpenPage(HTMLParser):
    """A page with a form, which stays as it was loaded until it is sent."""

    def __init__(self, visitor, path):
        super().__init__()
        self.visitor, self.path = visitor, path
        self._load(visitor.get(path))

    def send(self, **typed):
        """Gives the words of the page that follows. False unticks a box."""
        fields = {**self.fields, **typed}
        sent = {name: value for name, value in fields.items() if value is not False}
        response = self.visitor.post(self.path, sent, follow=True)
        if not response.redirect_chain:
            self._load(response)
        return words_of(response)

    def _load(self, response):
        assert response.status_code == 200
        self.fields = {}
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self._select = given["name"]
        elif tag == "option" and "selected" in given:
            self.fields[self._select] = given["value"]
        elif tag == "input" and "name" in given and given.get("type") == "checkbox":
            self.fields[given["name"]] = "checked" in given and "on"
        elif tag == "input" and "name" in given and given["type"] != "submit":
            self.fields[given["name"]] = given.get("value", "")
