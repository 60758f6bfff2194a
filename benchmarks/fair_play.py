"""Whom the staff's list names: `python -m benchmarks.fair_play`, in about 4 CPU minutes.

Round one of each deal is played once by the solver, as its hints play it, and by many tempers of
the sharp model. Each made-up player then draws ten of those games, so games are shared among
players. They are stored at a person's pace, and the site's own selector is asked.
"""

import argparse
from collections.abc import Callable
from datetime import timedelta
from itertools import count, cycle, islice
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Final, NamedTuple

from django.utils import timezone
from tqdm import tqdm

from benchmarks.servers import open_database
from games.engine.board import WINNING_SCORE
from games.engine.seeds import deal
from games.solver.advice import Position, advise
from games.solver.appraisal import Difficulty, find_deal
from games.solver.boards import Boards
from games.solver.model import SHARP, line_of, play_rounds

GAMES_EACH: Final = 10
HONEST_GAMES: Final = 40
TEMPERS: Final = 12
#: The levels of a week's dailies, from Monday.
WEEK: Final = (1, 2, 2, 3, 3, 4, 4)


class Played(NamedTuple):
    """Round one of a deal: the length of each win, or None."""

    seed: str
    #: The proof that it can be won, if it was picked for that.
    line: str
    level: Difficulty | None
    solver: list[int | None]
    sharp: list[int | None]


def play(seed: str, line: str = "", level: Difficulty | None = None) -> Played:
    board, models = deal(seed), SHARP.tempers(TEMPERS, 1000)
    plan = advise(Position(board, 3))
    [placed] = play_rounds(Boards.of([board]), models)
    sharp = [
        len(line_of(board, model)) if score == WINNING_SCORE else None
        for model, score in zip(models, placed, strict=True)
    ]
    return Played(seed, line, level, [len(plan.steps) if plan.wins else None], sharp)


def play_level(level: Difficulty, number: int) -> Played:
    found = find_deal((f"bench-{level}-{number}-{n}" for n in count()), level)
    assert found
    return play(found.seed, " ".join(map(str, found.line)), level)


def share_listed(hands: list[list[Played]], who: str, luck: Random) -> float:
    """Of players who each have one of these hands of deals."""
    from games.models.deals import Deal
    from games.models.games import Game, Mode, Status
    from games.models.players import Player
    from games.selectors.fair_play import like_the_solver

    now = timezone.now()
    deals = {
        seed: Deal.objects.create(seed=seed, line=line, difficulty=level, opens_at=now)
        for seed, line, level in {each[:3] for hand in hands for each in hand}
    }
    players = Player.objects.bulk_create(Player(name=who) for _ in hands)

    def game_of(player: Player, played: Played) -> Game:
        moves = luck.choice(getattr(played, who))
        game = Game(player=player, deal=deals[played.seed], mode=Mode.CLASSIC, ended_at=now)
        game.status, game.reshuffles_left = (Status.WON, 3) if moves else (Status.STUCK, 0)
        game.moves = moves or 120
        game.elapsed_ms = game.moves * luck.randint(1500, 5000)
        game.started_at = now - timedelta(milliseconds=game.elapsed_ms)
        return game

    Game.objects.bulk_create(
        game_of(player, each) for player, hand in zip(players, hands, strict=True) for each in hand
    )
    listed = {record.player_id for record in like_the_solver(now)}
    return mean(player.pk in listed for player in players)


def run(deals: int, of_each_level: int, players: int) -> None:
    luck = Random(1)
    unpicked = [play(f"bench-{n}") for n in tqdm(range(deals), leave=False, disable=None)]
    levels = {level: [play_level(level, n) for n in range(of_each_level)] for level in Difficulty}
    for name, pool in {"Unpicked": unpicked, **{d.name.title(): levels[d] for d in levels}}.items():
        solver = mean(bool(moves) for each in pool for moves in each.solver)
        sharp = mean(bool(moves) for each in pool for moves in each.sharp)
        print(f"{name}, {len(pool)} deals: round one won by solver {solver:.0%}, sharp {sharp:.1%}")

    def dailies() -> list[Played]:
        days = list(islice(cycle(WEEK), first := luck.randrange(len(WEEK)), first + GAMES_EACH))
        return [each for d in levels for each in luck.sample(levels[d], days.count(d))]

    def honest_games() -> list[Played]:
        return [each._replace(solver=each.sharp) for each in luck.choices(unpicked, k=HONEST_GAMES)]

    kinds: dict[str, Callable[[], list[Played]]] = {
        "classic games": lambda: luck.sample(unpicked, GAMES_EACH),
        "dailies in a row": dailies,
        "gentle deals": lambda: luck.sample(levels[Difficulty.GENTLE], GAMES_EACH),
        f"dailies and {HONEST_GAMES} honest games": lambda: dailies() + honest_games(),
    }
    for name, draw in kinds.items():
        hands = [draw() for _ in range(players)]
        solver, sharp = (share_listed(hands, who, luck) for who in ("solver", "sharp"))
        print(
            f"Listed after ten {name}, of {players:,} each: solver {solver:.1%}, sharp {sharp:.2%}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=150, help="unpicked, as in classic games")
    parser.add_argument("--of-each-level", type=int, default=12, help="picked, as in dailies")
    parser.add_argument("--players", type=int, default=1000, help="of each kind")
    options = parser.parse_args()
    if min(options.deals, options.of_each_level) < GAMES_EACH or options.players < 1:
        parser.error(f"it takes {GAMES_EACH} deals of each kind, and a player")
    with TemporaryDirectory() as folder:
        open_database(folder)
        run(options.deals, options.of_each_level, options.players)


if __name__ == "__main__":
    main()
