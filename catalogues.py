"""`python catalogues.py` updates each language's .po file from the source, and compiles it.

It lists what is left to translate or to mend. With `--check` it writes nothing, and also fails if
a file is out of date. Name some languages to leave the others alone.
"""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation import to_locale
from django.utils.translation.template import templatize

from casino.config.languages import LANGUAGES, LOCALE_DIR, SOURCE_LANGUAGE

ROOT = Path(__file__).parent
SOURCES = ("templates/**/*.html", "static/**/*.js", "tables/**/*.py", "casino/**/*.py")

# The functions that take a message, with the places of its context, singular and plural.
KEYWORDS = {
    **dict.fromkeys(["_", "gettext", "gettext_lazy", "msg"], (1,)),
    **dict.fromkeys(["ngettext", "ngettext_lazy", "nmsg"], (1, 2)),
    **dict.fromkeys(["pgettext", "pgettext_lazy", "pmsg"], ((1, "c"), 2)),
    "npgettext": ((1, "c"), 2, 3),
}
# What a translation must keep: blanks, and whatever has a meaning in HTML or to the `%` operator.
FIXED_PARTS = re.compile(r'%\(\w+\)s|<[^<>]+>|[%<>"]')
# The same in every file, so that building twice gives the same bytes.
HEADER_DATE = datetime(2026, 12, 30, tzinfo=UTC)


def source_messages() -> Catalog:
    found = Catalog(creation_date=HEADER_DATE)
    for path in (path for pattern in SOURCES for path in sorted(ROOT.glob(pattern))):
        if {"bundles", "migrations"}.isdisjoint(path.relative_to(ROOT).parts):
            _add_messages(found, path)
    return found


def _add_messages(found: Catalog, path: Path) -> None:
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".html":  # Django blanks out all but the messages, and keeps the indents
        source = "\n".join(line.lstrip() for line in templatize(source).splitlines())
    for _, message, comments, context in extract(
        "javascript" if path.suffix == ".js" else "python",
        BytesIO(source.encode()),
        KEYWORDS,
        comment_tags=["Translators:"],
        options={"parse_template_string": True, "jsx": False},
        strip_comment_tags=True,
    ):
        # A catalogue holds one entry for both, and some Pythons' gettext then finds no translation.
        if (same := found.get(message, context)) and same.id != message:
            sys.exit(f"{path}: {message!r} is also used with other plural forms. Make them alike.")
        place = [(path.relative_to(ROOT).as_posix(), 0)]
        found.add(message, locations=place, auto_comments=comments, context=context)


def updated(code: str, path: Path, source: Catalog) -> Catalog:
    catalogue = Catalog(
        to_locale(code),
        header_comment="# Model-translated. No native speaker has read it yet.",
        project="Soft 17",
        version="",
        msgid_bugs_address="",
        last_translator="model-translated",
        language_team="none",
        revision_date=HEADER_DATE,
        fuzzy=False,
    )
    if path.exists():
        catalogue = read_po(BytesIO(path.read_bytes()), to_locale(code), abort_invalid=True)
    catalogue.update(deepcopy(source), no_fuzzy_matching=True)
    return catalogue


def faults(catalogue: Catalog) -> Iterator[str]:
    for message in filter(lambda message: message.id, catalogue):
        english, forms = _forms(message.id), _forms(message.string or "")
        wanted = catalogue.num_plurals if message.pluralizable else 1
        if message.fuzzy or len(forms) != wanted or not all(forms):
            yield f"not translated: {english[0]!r}"
        elif any(_fixed_parts(form) != _fixed_parts(english[-1]) for form in forms):
            yield f"its blanks, tags or quotation marks differ from the English: {english[0]!r}"


def _forms(message: str | tuple[str, ...] | list[str]) -> list[str]:
    return [message] if isinstance(message, str) else list(message)


def _fixed_parts(message: str) -> Counter[str]:
    return Counter(FIXED_PARTS.findall(message))


def compiled(catalogue: Catalog) -> dict[str, bytes]:
    """By file name. A browser is sent only the messages that scripts use."""
    for_scripts = Catalog(
        catalogue.locale, creation_date=HEADER_DATE, revision_date=HEADER_DATE, fuzzy=False
    )
    for_scripts.mime_headers = catalogue.mime_headers
    for message in filter(_is_in_a_script, catalogue):
        for_scripts[message.id] = message
    files = {"django.mo": BytesIO(), "djangojs.mo": BytesIO()}
    write_mo(files["django.mo"], catalogue)
    write_mo(files["djangojs.mo"], for_scripts)
    return {name: file.getvalue() for name, file in files.items()}


def _is_in_a_script(message: Message) -> bool:
    return any(name.endswith(".js") for name, _ in message.locations)


def build(code: str, source: Catalog, check: bool) -> Iterator[str]:
    """Yields what is wrong."""
    folder = LOCALE_DIR / to_locale(code) / "LC_MESSAGES"
    catalogue, po_file = updated(code, folder / "django.po", source), BytesIO()
    write_po(po_file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    yield from faults(catalogue)
    for name, content in {"django.po": po_file.getvalue(), **compiled(catalogue)}.items():
        path = folder / name
        if not check:
            folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        elif not path.exists() or path.read_bytes() != content:
            yield f"{name} is out of date. Run `make catalogues`."


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("languages", nargs="*", metavar="LANGUAGE")
    arguments = parser.parse_args()
    known = [code for code, _ in LANGUAGES if code != SOURCE_LANGUAGE]
    if unknown := set(arguments.languages).difference(known):
        parser.error(f"{', '.join(unknown)} is not in casino/config/languages.py.")
    source = source_messages()
    found = [
        f"{code}: {fault}"
        for code in arguments.languages or known
        for fault in build(code, source, arguments.check)
    ]
    print("\n".join(found) or f"Every catalogue has all {len(source):,} messages.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
