"""A browser that asks for one language, and keeps all the text that it is ever given."""

import json
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.browser import sign_in_browser

SMALL_PHONE = {"width": 360, "height": 640}
TV = {"width": 1920, "height": 1080}
SEEN_TEXT = Path(__file__).with_name("seen_text.js").read_text()
CUT_OFF_TEXT = Path(__file__).with_name("cut_off_text.js").read_text()
# The newest observer is called last in a frame, so the page's own have fitted its labels by then.
CUT_OFF_AS_PAINTED = f"""() => new Promise((done) => {{
  const cutOff = {CUT_OFF_TEXT}
  new ResizeObserver((_, observer) => {{
    observer.disconnect();
    done(cutOff());
  }}).observe(document.body);
}})"""
SHOWN = """[...document.querySelectorAll(selector)]
  .filter((each) => each.checkVisibility({ visibilityProperty: true }))"""
IS_SHOWN = f"(selector) => {SHOWN}.length"
# As a key does it, so the table does not take a quick next press for a double tap.
PRESS = f"""(selector) => {{
  const [control] = {SHOWN};
  control?.click();
  return Boolean(control);
}}"""


class Reader:
    """It finds controls by CSS selectors, which are the same in every language."""

    def __init__(
        self, visit, room, language, account=None, viewport=SMALL_PHONE, within=None, **options
    ):
        """`within` is a selector for the only parts of a page that it reads."""
        self.url, self.language = room.url, language
        self.page = visit(
            "about:blank", None, viewport, locale=language, reduced_motion="reduce", **options
        )
        self.seen = {}  # each text, and where it first was
        self.paths = set()
        context = self.page.context
        if account:
            sign_in_browser(context, account, room.url)
        context.expose_function("noteTexts", self.seen.update)
        context.add_init_script(f"window.partsToRead = {json.dumps(within)};\n{SEEN_TEXT}")
        context.on("request", lambda request: self.paths.add(urlsplit(request.url).path))

    def go(self, path):
        self.page.goto(self.url + path)

    def wait_for(self, selector):
        self.page.wait_for_function(IS_SHOWN, arg=selector)  # a locator looks far less often

    def press(self, selector):
        # Pressing while waiting would press again on the page that the control leads to.
        selector = f":is({selector}):not(:disabled)"
        self.wait_for(selector)
        while not self.page.evaluate(PRESS, selector):
            self.wait_for(selector)

    def follow(self, selector, **fields):
        """Fill in these fields, and press a control that leads to another page."""
        for name, value in fields.items():
            self.page.locator(f"[name={name}] >> visible=true").first.fill(value)
        with self.page.expect_event("load"):
            self.press(selector)

    def unfold(self, within):
        folded = self.page.locator(f"{within} details")
        folded.evaluate_all("(all) => all.forEach((each) => { each.open = true })")

    def be_refused(self):
        """At a table whose chat is showing: say more than a message may hold."""
        self.page.fill("[data-part=message]", "7" * 201)
        self.press("[data-part=say] button")
        self.wait_for(".notice--error")

    def note_styled_texts(self):
        self.page.evaluate("noteStyledTexts()")

    def cut_off(self):
        return self.page.evaluate(CUT_OFF_AS_PAINTED)
