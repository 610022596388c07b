"""What a chapter of the tour is given, and how each of its screens is judged."""

from contextlib import suppress

from django.urls import Resolver404, resolve
from django.utils.text import slugify

from tables.access.routes import ADMIN
from tests.support.own_words import stray_words
from tests.support.readers import SMALL_PHONE, Reader
from tests.support.remote.players import bots_names

# All that anyone types on the tour. None of it is a word that the room itself might use.
TYPED = ["Ann", "Bo", "Cy", "Di", "Hana", "hana", "Boss", "Zanzibar", "Aloha"]
FINISH_ANIMATIONS = """async () => {
  await new Promise(requestAnimationFrame);
  for (const each of document.getAnimations()) {
    if (each.effect.getComputedTiming().endTime < Infinity) each.finish();
  }
}"""


def visits(routes):
    """Marks a chapter with the routes that it answers for. It fails if it misses one."""

    def mark(chapter):
        chapter.routes = set(routes.split())
        return chapter

    return mark


class Guide:
    """`without_messages` blanks out a text's messages in `language`. `folder` may be None."""

    def __init__(self, visit, room, language, without_messages, folder=None):
        self.room, self._visit, self._language = room, visit, language
        self._without_messages, self._folder = without_messages, folder
        self._readers = []
        self._cut_off = {}
        self._screens = 0

    def reader(self, account=None, viewport=SMALL_PHONE, within=None):
        reader = Reader(self._visit, self.room, self._language, account, viewport, within)
        self._readers.append(reader)
        return reader

    def look(self, reader, screen, once=None):
        """Judge what the reader is shown, `once` something with this selector is there."""
        if once:
            reader.wait_for(once)
        reader.page.evaluate(FINISH_ANIMATIONS)
        reader.note_styled_texts()
        for text, why in reader.cut_off():
            self._cut_off.setdefault((text, why), screen)
        if self._folder:
            self._save(reader.page, screen)

    def look_at(self, reader, path, screen, once=None):
        reader.go(path)
        self.look(reader, screen, once)

    def look_in(self, reader, dialog, once=""):
        """Open a table's dialog, from the menu if need be, and close it again."""
        opener = f"[data-opens={dialog}]"
        if not reader.page.locator(f"{opener}:visible").count():
            reader.press("[data-opens=menu]")
        reader.press(opener)
        reader.wait_for(f"#{dialog} {once}")
        reader.unfold(f"#{dialog}")
        self.look(reader, f"dialog {dialog}")
        reader.page.keyboard.press("Escape")

    def _save(self, page, screen):
        self._screens += 1
        self._folder.mkdir(parents=True, exist_ok=True)
        file = self._folder / f"{self._screens:02}-{slugify(screen)}"
        dialog = page.locator("dialog:modal")
        page.screenshot(path=file.with_suffix(".png"), full_page=not dialog.count())
        shown = dialog.last if dialog.count() else page.locator("body")
        file.with_suffix(".txt").write_text(f"{page.title()}\n\n{shown.aria_snapshot()}\n", "utf-8")

    def faults(self):
        typed = [*TYPED, *self.room.call(bots_names)]
        seen = {text: where for reader in self._readers for text, where in reader.seen.items()}
        if self._folder:
            lines = (f"{' '.join(text.split())}\t{where}\n" for text, where in seen.items())
            (self._folder / "all-text.tsv").write_text("".join(lines), "utf-8")
        for text, where in seen.items():
            if words := stray_words(self._without_messages(text), self._language, typed):
                yield f"not translated: {' '.join(words)!r} in {text.strip()!r} at {where}"
        for (text, why), screen in self._cut_off.items():
            # A name may be shortened, but not a message.
            if stray_words(text, self._language, typed):
                yield f"cut off: {text.strip()!r} is {why} on {screen!r}"

    def routes_visited(self):
        routes = set()
        for path in (path for reader in self._readers for path in reader.paths):
            with suppress(Resolver404):
                match = resolve(path)
                routes.add(ADMIN if match.namespace else match.url_name)
        return routes
