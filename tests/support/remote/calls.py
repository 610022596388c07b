"""The other end of `Room.call`: reads one call from each line, and prints one answer for it."""

import json
import sys
import traceback
from pkgutil import resolve_name

import django
from django.db import connection


def answer(name, args, kwargs):
    try:
        connection.close()  # the database may have restarted since the last call
        return json.dumps({"value": resolve_name(name)(*args, **kwargs)}, default=str)
    except Exception:
        return json.dumps({"error": traceback.format_exc()})


def answer_calls():
    django.setup()
    for line in sys.stdin:
        print(answer(*json.loads(line)), flush=True)
