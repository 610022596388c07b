"""The tags that give a page its script and style sheets."""

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from tables.language.scripts import script_name

register = template.Library()


@register.simple_tag
def bundle(name: str) -> SafeString:
    """Loads static/entries/NAME and all that it imports, as one file, after a script's catalogue.

    While debugging, the browser follows the imports itself, so that an edit shows with no build.
    """
    folder = "entries" if settings.DEBUG else "bundles"
    address = static(f"{folder}/{name}")
    if name.endswith(".css"):
        return format_html('<link rel="stylesheet" href="{}">', address)
    return format_html(
        '<script defer src="{}"></script><script type="module" src="{}"></script>',
        static(script_name(get_language())),
        address,
    )


@register.simple_tag
def retry_script() -> SafeString:
    """Written into the page, because a file of its own could fail along with the others."""
    return mark_safe(f"<script>{settings.RETRY_SCRIPT}</script>")
