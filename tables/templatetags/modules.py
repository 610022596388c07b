"""`{% module "play/main.js" %}` loads an ES module without a waterfall of requests."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()

IMPORT = re.compile(r'^import\s(?:[^";]+\sfrom\s)?"(\.[^"]+)";', re.MULTILINE)


@register.simple_tag
@cache
def module(entry: str) -> SafeString:
    """The script tag, with a preload of everything that it imports."""
    links = format_html_join(
        "\n", '<link rel="modulepreload" href="{}">', ([static(name)] for name in _imports(entry))
    )
    return format_html('{}\n<script type="module" src="{}"></script>', links, static(entry))


def _imports(entry: str) -> list[str]:
    names = [entry]
    for name in names:
        path = finders.find(name)
        if path is None:
            raise FileNotFoundError(f"{entry} needs the static file {name}, which is missing.")
        for relative in IMPORT.findall(Path(path).read_text(encoding="utf-8")):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if imported not in names:
                names.append(imported)
    return names[1:]
