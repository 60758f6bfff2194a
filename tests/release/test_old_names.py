"""A program written against any release finds all that it used, and can call it as it did."""

import inspect
import json

import pytest

from tests.release.names import LISTS, resolve, shape_of
from tests.release.opening import RELEASES

POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
NAMED = ("POSITIONAL_OR_KEYWORD", "KEYWORD_ONLY")


def break_in(thing, released):
    """Why a program that used this as it was released would now fail, if it would."""
    shape = shape_of(thing)
    if "unpacks" in released and shape.get("unpacks") != released["unpacks"]:
        return "unpacks differently"
    if "takes" not in released:
        return None
    if "takes" not in shape:
        return "cannot be called"
    takes = released["takes"]
    in_order = [name for name, kind, _ in takes if kind in POSITIONAL]
    if [name for name, kind, _ in shape["takes"] if kind in POSITIONAL][
        : len(in_order)
    ] != in_order:
        return "takes its arguments in another order"
    nameless = [name for name, kind, _ in takes if kind == "POSITIONAL_ONLY"]
    fullest = {name: None for name, kind, _ in takes if kind in NAMED}
    barest = {name: None for name, kind, required in takes if kind in NAMED and required}
    # An override that handed `*args` on to its base did not say which ones were needed.
    handed_on = any(kind == "VAR_POSITIONAL" for _, kind, _ in takes)
    signature = inspect.signature(thing)
    try:
        for call in (fullest, barest):
            (signature.bind_partial if handed_on else signature.bind)(*nameless, **call)
    except TypeError as error:
        return str(error)
    return None


@pytest.mark.parametrize("release", RELEASES)
def test_every_public_name_still_imports_and_takes_its_arguments(release):
    breaks = {}
    for name, released in json.loads((LISTS / f"{release}.names.json").read_text()).items():
        try:
            breaks[name] = break_in(resolve(name), released)
        except (ImportError, AttributeError):
            breaks[name] = "is gone"
    assert {name: why for name, why in breaks.items() if why} == {}


@pytest.mark.parametrize(
    ("later", "breaks"),
    [
        (lambda seed, steps=(), rules=None: None, False),
        (lambda seed, rules, steps=(): None, True),
        (lambda seed, steps: None, True),
        (lambda seed, steps=(), *, rules: None, True),
        (lambda text, steps=(): None, True),
    ],
)
def test_only_an_optional_argument_at_the_end_is_no_break(later, breaks):
    released = shape_of(lambda seed, steps=(): None)
    assert bool(break_in(later, released)) == breaks
