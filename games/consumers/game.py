"""`/ws/games/<id>/`: actions in, states out."""

import asyncio
from datetime import datetime
from typing import Final

from django.conf import settings
from django.utils import timezone
from msgspec import UNSET, structs

from games import metrics
from games.consumers.base import NOT_FOUND, LiveConsumer
from games.feeds import Feeds
from games.limits import ACTIONS_PER_BURST, ACTIONS_PER_SECOND
from games.live.buckets import Buckets
from games.live.feed import Feed
from games.live.tasks import spawn
from games.models.games import Game
from games.protocol.incoming import Message, MessageId, id_in, parse_frame
from games.protocol.outgoing import Audience, Waiting
from games.protocol.states import Rejected, State, state_of
from games.refusal import Refusal, not_your_game
from games.selectors.games import games_by_id
from games.selectors.presence import audiences
from games.services import hints
from games.services.attempts import Attempt, Verdict
from games.services.referee import FinishMove, Intent
from games.services.writer import writer

#: A sleep knows nothing of a clock that is set, or of a machine that was suspended.
_LONGEST_SLEEP_SECONDS: Final = 5

games: Feed[Game] = Feed(Feeds.GAME, games_by_id)
audience: Feed[int] = Feed(Feeds.AUDIENCE, audiences, pause=0.25)
allowance = Buckets("actions", per_second=ACTIONS_PER_SECOND, burst=ACTIONS_PER_BURST)


class GameConsumer(LiveConsumer):
    #: The game as this socket last showed it.
    game: Game
    _shown: State
    #: What this socket's latest action led to. The writer tells it to all watchers, this one too.
    _answered: Game | None = None
    _watching: int | None = None
    _reread_at: int | None = None

    async def open(self) -> None:
        self.game_id: str = self.scope["url_route"]["kwargs"]["game_id"]
        #: News that waits while an answer is owed, so that no state comes twice or out of order.
        self._held_news: list[Game | None] | None = []
        self.watch(games, self.game_id, self._game_changed)
        game = await games.read(self.game_id)
        if game is None:
            raise Refusal("not_found", "There is no such game.")
        await self.enter(audience.name, self.game_id)
        await self._answer(Verdict(game))
        if self._shown.seed is None and game.deal.opens_at:
            self._cleanup.callback(spawn(self._reread_on(game.deal.opens_at)).cancel)
        if b"audience" in self.scope["query_string"]:
            self.watch(audience, self.game_id, self._audience_changed)
            audience.mark_stale(self.game_id)

    async def handle(self, text: str | None) -> None:
        try:
            message = parse_frame(text)
        except Refusal as malformed:
            await self._answer(Verdict(None, self._too_fast() or malformed), id_in(text))
            return
        if message.type == "ping":
            await self.pong()
        else:
            self._held_news = []
            await self._answer(await self._judge(message), message.id)

    async def viewer_changed(self) -> None:
        games.mark_stale(self.game_id)

    async def _reread_on(self, opening: datetime) -> None:
        """A daily opens by the clock, so nobody announces it."""
        while (left := (opening - timezone.now()).total_seconds()) > 0:
            await asyncio.sleep(min(left, _LONGEST_SLEEP_SECONDS))
        games.mark_stale(self.game_id)

    async def _judge(self, message: Message) -> Verdict:
        if refusal := self._too_fast():
            return Verdict(None, refusal)
        if self.player_id != self.game.player_id:  # The writer checks too; this spares it a read.
            return Verdict(None, not_your_game())
        kind = FinishMove if message.finish else Intent
        intent = kind(message.type, message.card or "", message.to)
        attempt = Attempt(self.game_id, message.version, intent, self.session_key, self.game)
        if message.type != "hint":
            return await writer.act(attempt)
        hears_waits = b"waiting" in self.scope["query_string"]
        return await hints.give(attempt, self._report_wait if hears_waits else None, message.kind)

    async def _report_wait(self, progress: str) -> None:
        """This also shows that the link is alive, while pings wait behind the hint."""
        await self.push(Waiting(progress))

    def _too_fast(self) -> Refusal | None:
        """Spend one action of the allowance. Spectators have one of their own."""
        side = "player" if self.player_id == self.game.player_id else "others"
        if not settings.RATE_LIMITS or allowance.take(f"{self.game_id} {side}"):
            return None
        metrics.limits_hit.labels("actions").inc()
        limit = f"{ACTIONS_PER_SECOND} actions a second, in bursts of up to {ACTIONS_PER_BURST}"
        return Refusal("too_fast", f"The limit is {limit}.")

    async def _answer(self, verdict: Verdict, reply_to: MessageId = UNSET) -> None:
        game, refusal = verdict
        self.game = self._answered = game or self.game
        self._shown = state = state_of(self.game, self.player_id, timezone.now())
        if refusal:
            await self.push(Rejected(refusal.reason, refusal.message, state, reply_to))
        else:
            state.reply_to = reply_to
            await self.push(state)
        held, self._held_news = self._held_news, None
        for news in held or ():
            await self._game_changed(news)

    async def _game_changed(self, game: Game | None) -> None:
        if game and game is self._answered:
            return
        if self._held_news is not None:
            self._held_news.append(game)
        elif game is None:
            await self.close(NOT_FOUND)
        elif game.version < self.game.version:
            # An action overtook this news, and was made on a copy that lacks it: say, an opening.
            if self._reread_at != self.game.version:
                self._reread_at = self.game.version
                games.mark_stale(self.game_id)
        else:
            self.game, shown = game, self._shown
            self._shown = state = state_of(game, self.player_id, timezone.now())
            if state.version != shown.version or _differs(state, shown):
                await self.push(state)

    async def _audience_changed(self, watching: int | None) -> None:
        if watching is not None and watching != self._watching:
            self._watching = watching
            await self.push(Audience(watching))


def _differs(state: State, shown: State) -> bool:
    """In more than the clock, which the client keeps running by itself."""
    return state != structs.replace(shown, elapsed_ms=state.elapsed_ms, reply_to=UNSET)
