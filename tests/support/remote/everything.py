"""Searching the whole database."""

import re

from django.contrib.sessions.backends.db import SessionStore
from django.db import connection


def rows_holding(pattern):
    """Every row of every table that matches, in any letter case. Sessions are decoded."""
    found = []
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            for row in cursor.fetchall():
                text = str(SessionStore().decode(row[1]) if table == "django_session" else row)
                if match := re.search(pattern, text, re.IGNORECASE):
                    found.append(f"{table}: {text[max(match.start() - 60, 0) : match.end() + 30]}")
    return found
