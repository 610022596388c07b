import pytest

from tables.engine.blackjack.counting.ramp import InvalidRamp, Ramp


def test_a_ramp_bets_one_unit_below_its_first_step_and_each_step_from_its_count():
    ramp = Ramp.parse("2:2,3:4,4:8")
    counts = (-5, 1.99, 2, 2.9, 3, 4, 20)
    assert [ramp.units_at(count) for count in counts] == [1, 1, 2, 2, 4, 8, 8]


@pytest.mark.parametrize(
    "typed",
    [
        "-1:1.5,3:4,4:8",
        " -1: 1.5, +3: 4, +4: 8, ",
        "4:8 3:4 −1:1.50",
        "TC-1=1.5x; TC 3 = 4 units; tc4+=8u",
        "{–1: 1.5,\n3: 4,\n4: 8}",
        "－１：１．５，３：４，４：８",
    ],
)
def test_a_ramp_is_read_as_people_type_it(typed):
    assert str(Ramp.parse(typed)) == "-1:1.5,3:4,4:8"


@pytest.mark.parametrize("typed", ["", "Flat"])
def test_a_ramp_may_be_flat(typed):
    assert Ramp.parse(typed) == Ramp() == Ramp.parse(str(Ramp()))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1-8", "not a step: 1-8"),
        ("2:2,3", "not a step: 3"),
        ("2:1,5", "not a step: 5"),
        ("1.5:2", "whole count"),
        ("2:-4", "not a step: 2:-4"),
        ("2:23:4", "not a step: 2:23:4"),
        ("200:2", "not a step: 200:2"),
        ("2:2,+2:4", "The count 2 has two bets"),
        ("2:0", "from 0.01 to 1,000, not 0"),
        ("2:5000", "from 0.01 to 1,000, not 5000"),
        ("2:1.000", "is unclear"),
    ],
)
def test_an_unclear_ramp_is_refused_with_its_cause(typed, cause):
    with pytest.raises(InvalidRamp, match=cause):
        Ramp.parse(typed)
