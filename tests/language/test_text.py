import pytest

from tables.engine.text import AllOf, Number, OneOf, chips, msg, nmsg
from tables.language.words import language_for


@pytest.mark.parametrize(
    ("code", "number", "written"),
    [
        ("en", chips(1007_50), "1,007.5"),
        ("en", chips(5_00, signed=True), "+5"),
        ("en", chips(0, signed=True), "0"),
        ("en", Number(-0.001, places=2), "0.00"),
        ("en", Number(-0.00361, places=2, share=True), "-0.36%"),
        ("de", chips(1007_50), "1.007,5"),
        ("de", Number(0.5, share=True), "50\N{NO-BREAK SPACE}%"),
        ("fr", chips(-1007_25), "-1\N{NARROW NO-BREAK SPACE}007,25"),
        ("zh-hans", chips(20_000_00), "20,000"),
        ("ar", chips(-1007_50), "\N{LEFT-TO-RIGHT MARK}-1,007.5"),
    ],
)
def test_a_number_is_written_as_its_language_writes_it(code, number, written):
    assert language_for(code).say(number) == written


@pytest.mark.parametrize(
    ("amount", "said"), [(50, "0.5 chips"), (1_00, "1 chip"), (1_50, "1.5 chips"), (0, "0 chips")]
)
def test_half_chips_take_the_plural(amount, said):
    assert str(nmsg("%(count)s chip", "%(count)s chips", chips(amount))) == said


def test_a_list_is_joined_as_its_language_joins_it():
    assert language_for("en").say(AllOf(("Ann", "Bo", "Cy"))) == "Ann, Bo and Cy"
    assert language_for("de").say(OneOf((9, 10, 11))) == "9, 10 oder 11"


def test_a_name_that_looks_like_a_blank_stays_a_name():
    assert str(msg("%(name)s has left.", name="100%(name)s")) == "100%(name)s has left."


def test_french_keeps_the_singular_below_two():
    say = language_for("fr").say
    said = [say(nmsg("%(count)s chip", "%(count)s chips", chips(n))) for n in (1_50, 2_50)]
    assert [words.split() for words in said] == [["1,5", "jeton"], ["2,5", "jetons"]]
