"""The room's languages. docs/developers/languages.md says how to add one."""

from pathlib import Path

import tables

SOURCE_LANGUAGE = "en"
LOCALE_DIR = Path(tables.__file__).parent / "locale"

# Each is named in itself, for the chooser.
LANGUAGES = [
    ("en", "English"),
    ("es", "Español"),
    ("pt-br", "Português (Brasil)"),
    ("fr", "Français"),
    ("de", "Deutsch"),
    ("zh-hans", "简体中文"),
    ("ar", "العربية"),
]
