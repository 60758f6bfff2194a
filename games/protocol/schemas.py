"""JSON Schemas of the protocol's types, which msgspec makes."""

import inspect
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any, Final, TypeAlias

from msgspec import Meta, Struct, json
from msgspec import inspect as shapes

from games.models.modes import TERMS

Schema: TypeAlias = dict[str, Any]

_ADDRESS: Final = "#/components/schemas/{name}"
_COMMENTED_FIELD: Final = re.compile(r"((?:^    #: .*\n)+)    (\w+):", re.MULTILINE)


def one_of(values: Iterable[str]) -> Meta:
    """The schema lists these values. Nothing is checked or converted, so moves pay nothing."""
    return Meta(extra_json_schema={"enum": list(values)})


def schema_of(shape: object) -> Schema:
    """That of a Struct is a reference to its component."""
    return json.schema_components([shape], ref_template=_ADDRESS)[0][0]


def components_of(*, taken: Sequence[object], given: Sequence[object]) -> dict[str, Schema]:
    """A schema for each named type within those that the site takes and gives."""
    _, components = json.schema_components([*taken, *given], ref_template=_ADDRESS)
    for struct in _structs_in(taken):
        _describe_fields(components[struct.__name__], struct)
        _narrow_variant(components[struct.__name__], struct)
    for struct in _structs_in(given):
        _describe_fields(components[struct.__name__], struct)
        _require_defaults(components[struct.__name__], struct)
    return dict(sorted(components.items()))


def _structs_in(types: Sequence[object]) -> set[type[Struct]]:
    found: set[type[Struct]] = set()
    parts: list[object] = list(shapes.multi_type_info(types))
    while parts:
        part = parts.pop()
        if isinstance(part, shapes.StructType):
            found.add(part.cls)
        if isinstance(part, Struct):
            parts += (getattr(part, name) for name in part.__struct_fields__)
        elif isinstance(part, tuple):
            parts += part
    return found


def _require_defaults(schema: Schema, struct: type[Struct]) -> None:
    """A field with a default may be left out of a request, but an answer always has it."""
    for name, field in schema["properties"].items():
        if "default" in field and not struct.__struct_config__.omit_defaults:
            schema["required"].append(name)
        field.pop("default", None)


def _narrow_variant(schema: Schema, struct: type[Struct]) -> None:
    """A request with a `MODE` takes only the variants that are on offer in it."""
    if mode := getattr(struct, "MODE", None):
        field = schema["properties"]["variant"]
        field.get("anyOf", [field])[0]["enum"] = [each.value for each in TERMS[mode].variants]


def _describe_fields(schema: Schema, struct: type[Struct]) -> None:
    """From the `#:` comments above them, which msgspec does not see."""
    names = dict(zip(struct.__struct_fields__, struct.__struct_encode_fields__, strict=True))
    for base in struct.__mro__[: struct.__mro__.index(Struct)]:
        for comment, name in _COMMENTED_FIELD.findall(_source_of(base)):
            description = " ".join(comment.replace("#:", "").split())
            schema["properties"][names[name]]["description"] = description


def _source_of(struct: type) -> str:
    """`inspect.getsource` of a class would parse its whole module."""
    module = inspect.getsource(sys.modules[struct.__module__])
    found = re.search(rf"^class {struct.__name__}\(.*\n(?:(?: .*)?\n)*", module, re.MULTILINE)
    return found[0] if found else ""
