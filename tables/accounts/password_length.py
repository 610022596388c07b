"""Django's least length for a password, in words that every language of the room has."""

from django.contrib.auth.password_validation import MinimumLengthValidator

from tables.engine.text import nmsg
from tables.language.words import say


class LongEnough(MinimumLengthValidator):
    """Django's own Chinese and Arabic catalogues lack this message, so it came out in English."""

    def get_error_message(self) -> str:
        return say(
            nmsg(
                "This password is too short. It must contain at least %(count)s character.",
                "This password is too short. It must contain at least %(count)s characters.",
                self.min_length,
            )
        )
