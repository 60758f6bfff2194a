from typing import Any

from django.contrib import admin
from django.db.models import QuerySet, TextField
from django.forms import TextInput
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from games.admin.base import ModeratingAdmin
from games.models.groups import Group
from games.names import tidy_group_name


@admin.register(Group)
class PlayersGroupAdmin(ModeratingAdmin):
    """Staff see a group's name and owner, and neither its link nor its tables."""

    list_display = ["name", "owned_by", "members", "made_at", "is_closed"]
    list_filter = ["is_closed"]
    lookups = {"is_closed__exact"}
    ordering = ["-made_at"]
    search_fields = ["name"]
    actions = ["close"]
    readonly_fields = ["owned_by", "members", "made_at"]
    fields = ["name", "is_closed", *readonly_fields]
    formfield_overrides = {TextField: {"widget": TextInput(attrs={"class": "vTextField"})}}
    view_on_site = False

    def save_model(self, request: HttpRequest, obj: Group, form: Any, change: bool) -> None:
        obj.name = tidy_group_name(obj.name)
        obj.save(update_fields=["name", "is_closed"])

    @admin.action(description="Close", permissions=["change"])
    def close(self, request: HttpRequest, groups: QuerySet[Group]) -> None:
        def close_one(group: Group) -> None:
            Group.objects.filter(pk=group.pk).update(is_closed=True)

        self.change_each(request, groups, close_one, "Closed")

    @admin.display(description="owner")
    def owned_by(self, group: Group) -> str:
        if (owner := group.owner) is None:
            return self.get_empty_value_display()
        page = reverse("admin:games_player_change", args=[owner.pk])
        return format_html('<a href="{}"><bdi>{}</bdi></a>', page, owner.label)

    def members(self, group: Group) -> int:
        return group.memberships.current().count()
