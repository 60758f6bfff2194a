"""What a JSON route takes and answers, which its view's signature alone declares.

The route parses by the same annotations that `/api/openapi.json` is made from, and mypy holds the
view to them, so the three cannot drift apart.
"""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import UnionType
from typing import Annotated, ClassVar, Generic, TypeVar, Union, get_args, get_origin

from msgspec import Struct

T = TypeVar("T")


@dataclass
class Answer(Generic[T]):
    """An answer with another status than 200."""

    status: ClassVar[int]
    body: T


class Created(Answer[T]):
    status = 201


class Accepted(Answer[T]):
    status = 202


class Unavailable(Answer[T]):
    status = 503


@dataclass
class Contract:
    view: Callable[..., object]
    method: str
    #: The reasons for which this route may refuse, besides those of all routes of its kind.
    refuses: Sequence[str]

    def __post_init__(self) -> None:
        self.signature = inspect.signature(self.view)
        self.body, self.query = self._shape_of("body"), self._shape_of("query")

    @property
    def outer_signature(self) -> inspect.Signature:
        """How the route is called: it supplies the body and the query itself."""
        supplied = {"body": self.body, "query": self.query}
        given = [each for each in self.signature.parameters.values() if not supplied.get(each.name)]
        return inspect.Signature(given)

    @property
    def answers(self) -> list[tuple[int, type]]:
        """Each status and shape that the view returns."""
        returned = self.signature.return_annotation
        choices = get_args(returned) if get_origin(returned) in (Union, UnionType) else [returned]
        return [_status_and_shape(choice) for choice in choices]

    def _shape_of(self, name: str) -> type[Struct] | None:
        shape = getattr(self.signature.parameters.get(name), "annotation", None)
        return shape if isinstance(shape, type) and issubclass(shape, Struct) else None


def _status_and_shape(choice: type) -> tuple[int, type]:
    wrapper = get_origin(choice)
    if wrapper is Annotated:  # A response that the view makes itself, and the shape of its body.
        return 200, get_args(choice)[1]
    if isinstance(wrapper, type) and issubclass(wrapper, Answer):
        return wrapper.status, get_args(choice)[0]
    return 200, choice
