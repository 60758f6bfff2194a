"""Why a request could not be read, in plain words instead of msgspec's."""

import re
from collections.abc import Iterable
from functools import cache

from msgspec import ValidationError, inspect


def complaint(error: Exception, shape: type) -> str:
    if not isinstance(error, ValidationError):
        return "That is not JSON."
    if error.__cause__:  # A shape's own check, already in our words.
        return f"{error.__cause__}."
    if missing := re.fullmatch(r"Object missing required field (`\w+`)", str(error)):
        return f"{missing[1]} is missing."
    if wrong := re.search(r"`\$\.(\w+)[^`]*`$", str(error)):
        given = re.match(r"Invalid enum value '?([\w -]{1,40}?)'? - at", str(error))
        instead = f", not `{given[1]}`" if given else ""
        return f"`{wrong[1]}` must be {_fields_of(shape)[wrong[1]]}{instead}."
    return "Send a JSON object."


@cache
def _fields_of(shape: type) -> dict[str, str]:
    struct = inspect.type_info(shape)
    assert isinstance(struct, inspect.StructType)
    return {field.encode_name: _describe(field.type) for field in struct.fields}


def _describe(kind: inspect.Type) -> str:
    match kind:
        case inspect.Metadata(type=inner):
            return _describe(inner)
        case inspect.UnionType(types=kinds):
            return either(_describe(each) for each in kinds if each != inspect.NoneType())
        case inspect.LiteralType(values=values):
            return either(values)
        case inspect.EnumType(cls=choices):
            return either(choice.value for choice in choices)
        case inspect.IntType():
            return _whole_number(kind)
        case inspect.StrType(max_length=longest):
            return f"text of at most {longest:,} characters" if longest else "text"
        case inspect.ListType(item_type=item, max_length=longest):
            length = f" of at most {longest:,} items" if longest else ""
            return f"a list{length} in which each is {_describe(item)}"
        case inspect.DictType(value_type=value):
            return f"an object in which each value is {_describe(value)}"
        case inspect.DateType():
            return "a date, written as YYYY-MM-DD"
    simple = {inspect.BoolType: "true or false", inspect.FloatType: "a number"}
    return simple.get(type(kind), "of another kind")


def _whole_number(kind: inspect.IntType) -> str:
    highest = kind.le if kind.lt is None else kind.lt - 1
    bounds = (f" {word} {n:,}" for word, n in (("from", kind.ge), ("to", highest)) if n is not None)
    return f"a whole number{''.join(bounds)}"


def either(options: Iterable[object]) -> str:
    *others, last = map(str, options)
    return f"{', '.join(others)} or {last}" if others else last
