from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar, Final

from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db.models import ManyToManyField, Model, QuerySet
from django.forms import CheckboxSelectMultiple
from django.http import HttpRequest

_MOST_COUNTED: Final = 10_000
_MOST_CHANGED: Final = 500


class BriefPaginator(Paginator):  # type: ignore[type-arg]
    """Stops counting where nobody would go on paging."""

    @cached_property
    def count(self) -> int:
        assert isinstance(self.object_list, QuerySet)
        return self.object_list.order_by()[:_MOST_COUNTED].count()


class TickingAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Boxes to tick, in place of Django's pair of lists, which a screen reader cannot name."""

    filter_horizontal = ()
    formfield_overrides = {ManyToManyField: {"widget": CheckboxSelectMultiple}}


class ModeratingAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Rows that only the site makes and deletes, and of which there may be millions."""

    paginator = BriefPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    sortable_by = ()
    #: Django would filter on any column, and so tell a hidden board card by card.
    lookups: ClassVar[set[str]]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in self.lookups and value.isalnum()

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        # PostgreSQL raises on a NUL in a query.
        return super().get_object(request, object_id, from_field) if object_id.isalnum() else None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False  # The page that asks first would list every move of every game.

    def change_each(
        self, request: HttpRequest, chosen: QuerySet[Any], change: Callable[[Any], None], done: str
    ) -> None:
        rows = list(chosen[: _MOST_CHANGED + 1])
        if len(rows) > _MOST_CHANGED:
            self.message_user(request, f"Choose {_MOST_CHANGED} at most.", messages.ERROR)
            return
        for row in rows:
            change(row)
            self.log_change(request, row, f"{done}.")
        self.message_user(request, f"{done}: {len(rows)}.", messages.SUCCESS)
