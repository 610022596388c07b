"""What is checked of every posted form, before any of its fields is worked on."""

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import HttpRequest, QueryDict
from django.http.multipartparser import MultiPartParserError

from tables.engine.text import Text, msg, nmsg

LONGEST_VALUE = 4096
# These are only hashed, and an account may have been given one before there was a limit.
_ANY_LENGTH = ("password", "old_password")
_LONGEST_NAME_SHOWN = 40


def objection_to_form(request: HttpRequest) -> Text | None:
    """Why no view should see this form. Each field has its own, shorter, limit as well."""
    try:
        fields = request.POST
    except (BadRequest, SuspiciousOperation, MultiPartParserError, LookupError, ValueError):
        request.POST = QueryDict()  # or the error page would raise the same error again
        # Translators: “It” is a form that could not be read.
        return msg("It is malformed, has too many fields, or is not in UTF-8.")
    for name, values in fields.lists():
        if name not in _ANY_LENGTH and any(len(value) > LONGEST_VALUE for value in values):
            return nmsg(
                "Its “%(field)s” is far too long: over %(count)s character."
                " Go back and shorten it.",
                "Its “%(field)s” is far too long: over %(count)s characters."
                " Go back and shorten it.",
                LONGEST_VALUE,
                field=name[:_LONGEST_NAME_SHOWN],
            )
    return None
