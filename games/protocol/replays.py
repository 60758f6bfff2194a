"""A game's log, with the boards that a reader without the seed could not work out."""

from datetime import datetime
from typing import Annotated

from msgspec import UNSET, Struct, UnsetType

from games.engine.board import Board
from games.models.games import ActionType, Game
from games.models.variants import Variant
from games.protocol.schemas import one_of
from games.protocol.variants import DEFAULT_RULES, PUBLIC_RULES, PublicRules
from games.refusal import Refusal
from games.selectors.games import access_to
from games.selectors.logs import replayed


class ReplayedAction(Struct):
    type: Annotated[str, one_of(ActionType.values)]
    card: str | None
    to: int | None
    at_ms: int
    #: What a reshuffle dealt.
    board: Board | UnsetType = UNSET


class Replay(Struct):
    deal: Board
    actions: list[ReplayedAction]
    variant: str = Variant.ADDICTION.value
    rules: PublicRules = DEFAULT_RULES


def replay_of(game: Game, viewer_id: int | None, now: datetime) -> Replay:
    if not access_to(game, viewer_id, now).replay:
        raise Refusal("hidden", "This replay is hidden until the game ends and its deal opens.")
    replay = Replay(game.as_dealt().board, [], game.variant, PUBLIC_RULES[game.variant])
    for action, play in replayed(game):
        board = play.board if action.type == ActionType.RESHUFFLE else UNSET
        replay.actions.append(
            ReplayedAction(action.type, action.card or None, action.to, action.at_ms, board)
        )
    return replay
