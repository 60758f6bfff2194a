"""Finding challenges, who has a part in them, and who may join."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Final, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models.challenges import Block, Challenge, Invitation
from games.models.deals import Deal
from games.models.games import Game, GameQuerySet
from games.models.leaderboards import By
from games.models.modes import Ranking, mode_is
from games.models.news import Kind, News
from games.models.players import Player, User
from games.refusal import Refusal

#: Worse than the key of any result.
_LAST: Final = 2**63


class Field(NamedTuple):
    """A challenge, and the tries taken in it."""

    challenge: Challenge
    #: By player, in the order in which they began.
    games: dict[int, Game]
    invited: set[int]

    @property
    def players(self) -> list[Player]:
        """Its maker, its opponent and whoever has begun."""
        named = filter(None, (self.challenge.maker, self.challenge.opponent))
        return list(dict.fromkeys([*named, *(game.player for game in self.games.values())]))

    def includes(self, player_id: int | None) -> bool:
        return player_id in self.invited or any(each.pk == player_id for each in self.players)

    @property
    def places_left(self) -> int:
        if self.challenge.is_by_invitation:
            return len(self.invited - self.games.keys())
        return self.challenge.places - len(self.games.keys() - {self.challenge.maker_id})

    @property
    def is_played_out(self) -> bool:
        """Nobody is playing, and nobody else can begin."""
        is_full = self.places_left <= 0 and self.challenge.maker_id in self.games
        all_ended = all(game.is_finished for game in self.games.values())
        return all_ended and (is_full or self.challenge.is_shut)


class RunningScore(NamedTuple):
    won: int
    drawn: int
    lost: int


def get_challenge(code: str) -> Challenge:
    challenge = _whole().filter(pk=code).first() if code.isalnum() else None  # A NUL would raise.
    if challenge is None:
        raise Refusal("not_found", "There is no such challenge.")
    return challenge


def field_of(challenge: Challenge) -> Field:
    return fields_of([challenge])[0]


def fields_of(challenges: Iterable[Challenge]) -> list[Field]:
    listed = list(challenges)
    games: dict[str | None, dict[int, Game]] = defaultdict(dict)
    deals = Deal.objects.filter(contest__in=[challenge.code for challenge in listed])
    for game in Game.objects.whole().tries().filter(deal__in=deals).order_by("started_at"):
        games[game.deal.contest_id][game.player_id] = game
    invited: dict[str, set[int]] = defaultdict(set)
    kept = Invitation.objects.filter(challenge__in=[c for c in listed if c.is_by_invitation])
    for code, player_id in kept.values_list("challenge", "player"):
        invited[code].add(player_id)
    return [Field(c, games[c.code], invited[c.code] - {c.maker_id}) for c in listed]


def challenges_of(player: Player) -> QuerySet[Challenge]:
    """Those that they made, were asked to play or played. The latest first."""
    entered = _tries_of(player).values("deal__contest")
    return _whole().filter(pk__in=_naming(player).union(entered)).order_by("-contest__started_at")


def open_made_by(player: Player, now: datetime) -> QuerySet[Challenge]:
    return player.challenges_made.filter(contest__closes_at__gt=now)


def waiting_for(player: Player, now: datetime) -> QuerySet[Challenge]:
    """Those that they made or were asked to play, and can still begin."""
    begun = Exists(player.games.filter(deal__contest=OuterRef("pk")))
    unplayed = _whole().filter(~begun, pk__in=_naming(player), is_shut=False)
    return unplayed.filter(contest__closes_at__gt=now).order_by("contest__closes_at")


def unseen_result(player: Player) -> str | None:
    """The code of the latest to close, of those that they have yet to hear of."""
    return _unread(player, Kind.CHALLENGE_CLOSED).order_by("at").last()


def obstacle(field: Field, player_id: int | None, now: datetime) -> Refusal | None:
    """What keeps someone who has not begun from doing so."""
    challenge = field.challenge
    if challenge.contest.is_over(now):
        return Refusal("closed", "This challenge has closed.")
    if challenge.is_shut:
        return Refusal("closed", "This challenge takes no more players.")
    if player_id == challenge.maker_id:
        return None
    if challenge.opponent_id not in (None, player_id):
        return Refusal("not_yours", "This challenge is for one named player.")
    if challenge.is_by_invitation and player_id not in field.invited:
        return Refusal("not_yours", "This challenge is for the players who were invited to it.")
    if field.places_left <= 0:
        return Refusal("full", f"All {challenge.places} places in this challenge are taken.")
    if player_id and player_id in kept_apart_from(challenge.maker):
        return Refusal("blocked", "You cannot take up this player’s challenges.")
    return None


def kept_apart_from(player: Player) -> set[int]:
    """Whom they have blocked, and who has blocked them."""
    blocks = Block.objects.filter(Q(player=player) | Q(blocked=player))
    return {each for pair in blocks.values_list("player", "blocked") for each in pair} - {player.pk}


def player_named(name: str) -> Player:
    accounts = User.objects.named(name).filter(is_active=True)
    if player := Player.objects.filter(user__in=accounts).first():
        return player
    raise Refusal("not_found", "No player has that name. Check its spelling, or send them a link.")


def result_key(score: int, moves: int, elapsed_ms: int, held: bool) -> int:
    """A held game is last. Were it left out, haste would void a loss, and the rival's win."""
    return _LAST if held else By.MOVES.key(score, moves, elapsed_ms)


def running_score(player: Player, rival: Player) -> RunningScore:
    """Over all the challenges that both have finished."""
    own = _keys(_tries_of(player))
    theirs = _keys(_tries_of(rival).filter(deal__in=_tries_of(player).values("deal")))
    leads = [theirs[deal] - key for deal, key in own.items() if deal in theirs]
    signs = Counter((lead > 0) - (lead < 0) for lead in leads)
    return RunningScore(won=signs[1], drawn=signs[0], lost=signs[-1])


def _whole() -> QuerySet[Challenge]:
    return Challenge.objects.select_related("contest", "maker", "opponent")


def _naming(player: Player) -> QuerySet[Challenge, str]:
    named = Challenge.objects.filter(Q(maker=player) | Q(opponent=player))
    return named.values_list("pk", flat=True).union(player.invitations.values("challenge"))


def _unread(player: Player, kind: Kind) -> QuerySet[News, str]:
    return player.news.filter(kind=kind, is_read=False).values_list("subject", flat=True)


def _tries_of(player: Player) -> GameQuerySet:
    return player.games.tries().filter(mode_is(lambda terms: terms.ranks_on is Ranking.CHALLENGE))


def _keys(games: GameQuerySet) -> dict[int, int]:
    counted = games.finished().filter(player__is_banned=False)
    rows = counted.values_list("deal", "score", "moves", "elapsed_ms", "held")
    return {deal: result_key(score, moves, ms, held) for deal, score, moves, ms, held in rows}
