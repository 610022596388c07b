import doctest

from tests.support.room import ROOT


def test_the_architecture_pages_example_runs():
    page = str(ROOT / "docs/architecture.md")
    failed, attempted = doctest.testfile(page, module_relative=False)
    assert attempted
    assert not failed
