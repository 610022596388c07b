"""A table's actual results beside what was expected, on its admin page."""

from django.contrib import admin
from django.template.loader import render_to_string

from tables.models import Table, TableTally


class ResultsMixin:
    """Gives a table's admin the read-only field `results`."""

    @admin.display(description="The house, in chips")
    def results(self, table: Table) -> str:
        tally = TableTally.objects.filter(table=table.pk).first()
        context = {"tally": tally, "house": tally and tally.breakdown.for_the_house()}
        return render_to_string("scores/table_results.html", context)
