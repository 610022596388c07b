"""Each language's messages for the browser, as the script that static/js/language.js waits for."""

import json
from functools import cache

from django.http import HttpRequest
from django.utils import translation
from django.views.i18n import JavaScriptCatalog

from tables.language.words import language_for


def script_name(code: str) -> str:
    """Among the static files."""
    return f"catalogues/{code}.js"


@cache
def catalogue_script(code: str) -> bytes:
    with translation.override(code):
        script = JavaScriptCatalog().get(HttpRequest(), packages="tables").content
    locale = json.dumps(str(language_for(code).locale).replace("_", "-"))
    return script + f'django.locale = {locale};\ndispatchEvent(new Event("catalogue"));\n'.encode()
