"""Files that a table's pages offer."""

from typing import Any

from django.http import JsonResponse
from django.utils.text import slugify

from tables.live.models.table import Table


def json_download(document: dict[str, Any], table: Table, what: str) -> JsonResponse:
    # Named for the table's name: a private table's slug is its key, and files get passed on.
    name = f"{slugify(table.name) or 'table'}-{what}.json"
    return JsonResponse(document, headers={"Content-Disposition": f'attachment; filename="{name}"'})
