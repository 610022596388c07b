"""What `tables.engine` exports is complete."""

import inspect
from typing import get_args, get_type_hints

import pytest

from tables import engine

EXPORTS = {name: getattr(engine, name) for name in engine.__all__}


def public_annotations(export):
    """Those of a function, or of a class's fields, constructor, methods and properties."""
    if inspect.isfunction(export) or inspect.isclass(export):
        hints = get_type_hints(export)
        yield from (hint for name, hint in hints.items() if not name.startswith("_"))
    if inspect.isclass(export):
        for name, member in vars(export).items():
            function = getattr(member, "fget", None) or getattr(member, "__func__", member)
            if inspect.isfunction(function) and (name == "__init__" or name[0] != "_"):
                yield from public_annotations(function)


def classes_in(annotation):
    if inspect.isclass(annotation):
        yield annotation
    for part in annotation if isinstance(annotation, list) else get_args(annotation):
        yield from classes_in(part)


def test_every_type_that_an_export_takes_or_returns_is_exported():
    used = {
        kind
        for export in EXPORTS.values()
        for annotation in public_annotations(export)
        for kind in classes_in(annotation)
        if kind.__module__.startswith("tables.")
    }
    assert {engine.SideBet, engine.HoleCard, engine.PokerHandKind} <= used
    assert {kind for kind in used if EXPORTS.get(kind.__name__) is not kind} == set()


def test_the_types_that_no_annotation_names_as_a_class_are_exported_too():
    assert get_type_hints(engine.Shoe.shuffle)["draw_below"] == engine.DrawBelow
    with pytest.raises(engine.Refusal) as refused:
        engine.replay_round("no round")
    assert refused.value.code is engine.ErrorCode.BAD_INPUT
