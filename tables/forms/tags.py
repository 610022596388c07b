"""Built into every template, the admin's too, so that no form can be left without an id."""

import secrets

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from tables.forms.once import FORM_ID

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Django's own tag, followed by the id that makes the form act once."""
    return format_html(
        '{}<input type="hidden" name="{}" value="{}">',
        CsrfTokenNode().render(context),
        FORM_ID,
        secrets.token_urlsafe(16),
    )
