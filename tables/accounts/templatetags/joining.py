from urllib.parse import quote

from django import template
from django.urls import reverse

from tables.accounts import refused_name
from tables.accounts.browsers import other_browsers
from tables.accounts.models import Player

register = template.Library()


@register.simple_tag(takes_context=True, name="refused_name")
def refused(context: template.RequestContext) -> dict[str, str] | None:
    """The `name` that this visitor has just tried, and the `reason` that it would not do."""
    return refused_name.read(context.request)


@register.simple_tag(takes_context=True)
def guest_is_elsewhere(context: template.RequestContext) -> bool:
    """Whether this visitor is a guest whom another browser can still play as."""
    visitor = context.request.user
    return isinstance(visitor, Player) and bool(other_browsers(context.request, visitor))


@register.simple_tag(takes_context=True)
def url_then_next(context: template.RequestContext, route: str) -> str:
    """The address of another account page, which leads on to this one's `next`."""
    return f"{reverse(route)}?next={quote(context.get('next') or '')}"
