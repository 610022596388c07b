"""A table's actual results beside what was expected, on its admin page."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.loader import render_to_string

from tables.live.models.table import Table
from tables.stats.models import TableTally


class TableResults(admin.ModelAdmin[Table]):
    def get_fieldsets(self, request: HttpRequest, obj: Table | None = None) -> Any:
        results = [("Actual against expected", {"fields": ["results"]})] if obj else []
        return [*super().get_fieldsets(request, obj), *results]

    def get_readonly_fields(self, request: HttpRequest, obj: Table | None = None) -> list[str]:
        return [*super().get_readonly_fields(request, obj), "results"]

    @admin.display(description="The house’s winnings, in chips")
    def results(self, table: Table) -> str:
        stats = TableTally.objects.filter(table=table.pk).first()
        context = {
            "stats": stats,
            "house": stats and stats.breakdown.for_the_house(),
            "from_backers": stats and -stats.net_behind,
        }
        return render_to_string("stats/table_results.html", context)
