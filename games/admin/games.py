from typing import Any, Final

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from games.admin.base import ModeratingAdmin
from games.models.games import Game
from games.models.modes import mode_is
from games.models.players import Player, User
from games.selectors.games import is_public
from games.services.moderation import set_held
from games.templatetags.results import duration

_COLUMNS: Final = (
    *("id", "played_by", "mode", "variant", "status", "score", "moves", "time", "pace"),
    *("started_at", "unranked", "replay"),
)


class HeldFilter(admin.SimpleListFilter):
    """Most held games are practice, which no release would rank."""

    title = "held"
    parameter_name = "held__exact"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("1", "Yes, and could rank"), ("any", "Yes, of any kind"), ("0", "No")]

    def queryset(self, request: HttpRequest, games: QuerySet[Game]) -> QuerySet[Game]:
        if self.value() == "1":
            games = games.exclude(mode_is(lambda terms: terms.is_practice))
            games = games.filter(assisted=False, was_paused=False, repeat=False)
        return games.filter(held=self.value() != "0") if self.value() else games


@admin.register(Game)
class GameAdmin(ModeratingAdmin):
    list_display = _COLUMNS
    list_filter = [HeldFilter, "mode", "variant", "status"]
    lookups = {"held__exact", "mode__exact", "variant__exact", "status__exact", "player"}
    ordering = ["-started_at"]
    search_fields = ["id"]
    search_help_text = "A game’s id or an account’s name, in full. A list stops at 10,000 games."
    actions = ["hold", "release"]
    readonly_fields = [*_COLUMNS, "reshuffles_left", "ended_at"]
    fields = ["held", *readonly_fields]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return Game.objects.whole()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        if term := search_term.strip():
            named = Player.objects.filter(user__in=User.objects.named(term))
            queryset = queryset.filter(Q(id=term) | Q(player=named.first()))
        return queryset, False

    def save_model(self, request: HttpRequest, obj: Game, form: Any, change: bool) -> None:
        set_held(game=obj, held=obj.held)

    @admin.action(description="Hold off the leaderboards", permissions=["change"])
    def hold(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        self.change_each(request, games, lambda game: set_held(game=game, held=True), "Held")

    @admin.action(description="Release to the leaderboards", permissions=["change"])
    def release(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        self.change_each(request, games, lambda game: set_held(game=game, held=False), "Released")

    @admin.display(description="player")
    def played_by(self, game: Game) -> str:
        page = reverse("admin:games_player_change", args=[game.player_id])
        return format_html('<a href="{}"><bdi>{}</bdi></a>', page, game.player.label)

    def time(self, game: Game) -> str:
        return duration(game.elapsed_ms)

    @admin.display(description="ms a move")
    def pace(self, game: Game) -> int | None:
        return game.elapsed_ms // game.moves if game.moves else None

    def unranked(self, game: Game) -> str:
        return game.unranked(timezone.now()) or self.get_empty_value_display()

    def replay(self, game: Game) -> str:
        if is_public(game, timezone.now()):
            return format_html('<a href="{}#replay">Replay</a>', game.get_absolute_url())
        return "Hidden" if game.is_finished else "In play"
