"""What the admin's front page must not let anyone miss."""

from django import template
from django.db.models import QuerySet

from tables.models import Table

register = template.Library()


@register.simple_tag
def damaged_tables() -> QuerySet[Table]:
    return Table.objects.filter(live__damaged=True)
