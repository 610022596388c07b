"""The tags that give a page its script and style sheets."""

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.simple_tag
def bundle(name: str) -> SafeString:
    """Loads static/entries/NAME and all that it imports, as one file.

    While debugging, the browser follows the imports itself, so that an edit shows with no build.
    """
    folder = "entries" if settings.DEBUG else "bundles"
    address = static(f"{folder}/{name}")
    if name.endswith(".css"):
        return format_html('<link rel="stylesheet" href="{}">', address)
    return format_html('<script type="module" src="{}"></script>', address)


@register.simple_tag
def retry_script() -> SafeString:
    """Written into the page, because a file of its own could fail along with the others."""
    return mark_safe(f"<script>{settings.RETRY_SCRIPT}</script>")
