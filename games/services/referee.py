"""What an action does to a game. Every mode and every kind of player comes through here.

Nothing in this module touches the database: `log.store` does that with what it returns.
"""

from datetime import datetime
from typing import Any, Final, NamedTuple, Self

from games.engine import play as engine
from games.engine.board import Move
from games.limits import ACTIONS_PER_GAME
from games.models.games import MILLISECOND, ActionType, Game, Status
from games.refusal import Refusal, not_your_game

_HELD_FROM_MOVES: Final = 20
_HELD_UNDER_MS_A_MOVE: Final = 250
#: As much as the clocks of two machines may.
_CLOCKS_DIFFER_MS: Final = 5000
_ENDINGS: Final[dict[str, Status]] = {
    ActionType.GIVE_UP: Status.GAVE_UP,
    ActionType.TIME_OUT: Status.TIMED_OUT,
}


class Intent(NamedTuple):
    type: str
    card: str = ""
    to: int | None = None
    #: For a hint: its facts, as `games.protocol.advice` reads them.
    advice: dict[str, Any] | None = None

    @classmethod
    def of(cls, step: engine.Step) -> Self:
        return cls(ActionType.MOVE, *step) if isinstance(step, Move) else cls(step)


class FinishMove(Intent):
    """A move that Finish played, at a pace that is not the player's."""


class Entry(NamedTuple):
    """A new line of a game's log: the columns of an `Action`, at a fraction of the cost."""

    game_id: str
    number: int
    type: str
    card: str
    to: int | None
    at_ms: int


def admit(game: Game, player_id: int | None, version: int | None, now: datetime) -> None:
    """Refuse an action unless this player may act now, on the state that they saw."""
    if player_id != game.player_id:
        raise not_your_game()
    if version != game.version:
        raise Refusal("stale", "The game has moved on since then.")
    if game.is_finished or game.is_overdue(now):
        raise Refusal("finished", "This game is over.")


def check(game: Game, kind: str, now: datetime) -> None:
    """Refuse a kind of action that has no place in this game at this time."""
    if why := _objection(game, kind, now):
        raise Refusal("illegal", why)


def apply(game: Game, intent: Intent, now: datetime) -> Entry:
    """Change `game` in memory and return the new line of its log, or refuse and change nothing."""
    check(game, intent.type, now)
    at_ms = game.clock_ms(now)
    try:
        play = _step(game, intent)
    except engine.IllegalStep as error:
        raise Refusal("illegal", str(error)) from None

    if not game.race_id and _is_before_its_last_action(game, now):
        game.held = True  # Time has gone uncounted, and nobody knows how much.
    game.version += 1
    game.elapsed_ms = at_ms
    if play is None:
        _mark(game, intent, now)
    else:
        game.play = play
        if (outcome := play.outcome) != engine.Outcome.PLAYING:
            by_finish = isinstance(intent, FinishMove) and outcome == engine.Outcome.WON
            _end(game, Status(outcome), now, untimed=engine.closing_run(play) if by_finish else 0)
    card, to = (intent.card, play.trail[-1]) if play and intent.type == "move" else ("", None)
    return Entry(game.id, game.version, intent.type, card, to, at_ms)


def _is_before_its_last_action(game: Game, now: datetime) -> bool:
    """The server's clock was set back, and no process was running to carry the time on."""
    since_start_ms = (now - game.started_at) // MILLISECOND
    return since_start_ms + _CLOCKS_DIFFER_MS < game.elapsed_ms + game.paused_ms


def _objection(game: Game, kind: str, now: datetime) -> str | None:
    if kind in _ENDINGS:
        return None
    if game.version >= ACTIONS_PER_GAME:
        return f"A game takes {ACTIONS_PER_GAME:,} actions, and then only a give-up."
    if game.paused != (kind == ActionType.RESUME):
        return "The game is paused." if game.paused else "The game is not paused."
    if kind == ActionType.PAUSE and not game.terms.pauses:
        return f"A {game.mode} cannot be paused."
    if kind == ActionType.HINT and not game.allows_hints(now):
        return "There are no hints on this deal until it opens."
    return None


def _step(game: Game, intent: Intent) -> engine.Play | None:
    match intent.type:
        case "move":
            return engine.move(game.play, intent.card, intent.to)
        case "undo":
            return engine.undo(game.play)
        case "reshuffle":
            return game.after(game.play, "reshuffle")
    return None


def _mark(game: Game, intent: Intent, now: datetime) -> None:
    """Apply an action that leaves the board alone."""
    match intent.type:
        case "pause":
            game.paused = game.was_paused = True
        case "resume":
            game.paused = False
            game.paused_ms = max(0, (now - game.started_at) // MILLISECOND - game.elapsed_ms)
        case "hint":
            game.assisted = True
            game.hint = {"version": game.version, "advice": intent.advice}
        case ending:
            _end(game, _ENDINGS[ending], now)


def _end(game: Game, status: Status, now: datetime, untimed: int = 0) -> None:
    """The last `untimed` moves are left out of the pace."""
    game.status = status
    game.ended_at = min(now, game.deadline or now)
    game.paused = False
    game.trail = b""
    moves = game.moves - untimed
    is_too_fast = moves >= _HELD_FROM_MOVES and game.elapsed_ms < moves * _HELD_UNDER_MS_A_MOVE
    game.held = game.held or (is_too_fast and not game.player.is_bot_account)
