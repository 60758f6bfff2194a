"""What a careless or hostile client might put anywhere."""

import json

from hypothesis import strategies as st

AWKWARD_TEXTS = [
    "",
    " ",
    "\0",
    "a\0b",
    "%",
    "../..",
    "é́",
    "٣",
    "²",
    "1e9",
    "-1",
    "9" * 30,
    "x" * 300,
]

texts = st.sampled_from(AWKWARD_TEXTS) | st.text(max_size=12)
scalars = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-2, 60),
    st.sampled_from([2**31, 2**63, -(2**63) - 1, 10**400, 1.5, float("nan"), "\ud800"]),
    texts,
)
anything = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=3,
)
junk = st.one_of(anything.map(json.dumps), texts, st.just("[" * 2000), st.just('{"id":' * 600))


@st.composite
def near_misses(draw, sound):
    """Sound messages, each with up to two of its fields left out or set to anything."""
    message = dict(draw(sound))
    for name in draw(st.lists(st.sampled_from(sorted(message)), max_size=2, unique=True)):
        message[name] = draw(anything)
        if draw(st.integers(0, 4)) == 4:
            del message[name]
    return json.dumps(message)
