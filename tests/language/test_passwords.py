"""Django's catalogues have gaps, which must not show in the room."""

import pytest
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.utils import translation


def objections(language):
    with translation.override(language):
        with pytest.raises(ValidationError) as refusal:
            validate_password("qwerty")
        return set(refusal.value.messages)


@pytest.mark.parametrize("language", [code for code, _ in settings.LANGUAGES if code != "en"])
def test_a_short_and_common_password_is_refused_in_the_readers_language(language):
    assert len(objections(language) - objections("en")) == 2
