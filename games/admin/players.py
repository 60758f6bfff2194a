from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import UserChangeForm
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from games.admin.base import ModeratingAdmin, TickingAdmin
from games.models.players import Player, User
from games.names import validate_name
from games.services.accounts import rename
from games.services.moderation import hide_name, set_banned


@admin.register(Player)
class PlayerAdmin(ModeratingAdmin):
    list_display = ["name", "user", "seen_on", "is_private", "is_banned", "is_bot_account", "games"]
    list_select_related = ["user"]
    list_filter = ["is_banned", "is_bot_account", "is_bot"]
    lookups = {"is_banned__exact", "is_bot_account__exact", "is_bot__exact"}
    search_fields = ["name"]
    actions = ["ban", "restore"]
    readonly_fields = ["name", "user", "seen_on", "is_private", "is_bot_account", "is_bot", "games"]
    fields = ["is_banned", *readonly_fields]

    def view_on_site(self, player: Player) -> str:
        return player.get_absolute_url() if player.has_public_profile else ""

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        set_banned(player=obj, banned=obj.is_banned)

    @admin.action(description="Remove from all leaderboards", permissions=["change"])
    def ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self.change_each(request, players, lambda p: set_banned(player=p, banned=True), "Removed")

    @admin.action(description="Restore to the leaderboards", permissions=["change"])
    def restore(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self.change_each(request, players, lambda p: set_banned(player=p, banned=False), "Restored")

    def games(self, player: Player) -> str:
        page = reverse("admin:games_game_changelist", query={"player": player.pk})
        return format_html('<a href="{}">Games</a>', page)


class UserForm(UserChangeForm):  # type: ignore[type-arg]
    """The name has a field apart, so that one from before today's rules blocks no other change."""

    new_name = forms.CharField(
        required=False,
        validators=[validate_name],
        help_text="Replaces the name everywhere. The old one still signs its owner in.",
    )

    def clean_new_name(self) -> str:
        if name := self.cleaned_data["new_name"]:
            User.objects.check_name_is_free(name, but_for=self.instance.pk)
        return str(name)


@admin.register(User)
class UserAdmin(TickingAdmin, ModeratingAdmin, auth_admin.UserAdmin):  # type: ignore[type-arg]
    """Accounts are made by signing up, and deleted by their owners."""

    list_display = ["username", "email", "date_joined", "is_active", "is_staff", "is_bot"]
    list_select_related = ["player"]
    list_filter = ["is_active", "is_staff"]
    lookups = {"is_active__exact", "is_staff__exact"}
    search_fields = ["username", "email"]
    actions = ["hide_names"]
    form = UserForm
    readonly_fields = ["username", "player", "email", "date_joined", "last_login"]
    fieldsets = [
        (None, {"fields": [*readonly_fields, "password"]}),
        ("Rename", {"fields": ["new_name"]}),
        ("Permissions", {"fields": ["is_active", "is_staff", "is_superuser", "groups"]}),
    ]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if name := form.cleaned_data["new_name"]:
            rename(user=obj, name=name)
            obj.refresh_from_db()

    @admin.display(description="bot account", boolean=True)
    def is_bot(self, user: User) -> bool:
        return hasattr(user, "player") and user.player.is_bot_account

    @admin.action(description="Replace the name with “Player” and a number", permissions=["change"])
    def hide_names(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self.change_each(request, users, lambda user: hide_name(user=user), "Renamed")


admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(TickingAdmin, auth_admin.GroupAdmin):
    pass
