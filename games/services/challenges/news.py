"""What a challenge's players are told as it goes on."""

from collections.abc import Iterator
from functools import partial

from games.models.contests import Contest
from games.models.news import Kind
from games.selectors.challenges import Field, field_of, get_challenge
from games.services.contests.batches import Batch
from games.services.inbox import notify


def tell_of_answers(field: Field) -> None:
    kind, code, maker = Kind.CHALLENGE_ANSWERED, field.challenge.code, field.challenge.maker
    known = {maker.pk, *maker.news.filter(kind=kind, subject=code).values_list("by", flat=True)}
    for game in field.games.values():
        if game.is_finished and game.player_id not in known:
            notify(kind, code, to=[maker.pk], by=game.player)


def tell_of_close(contest: Contest, bookmark: int) -> Iterator[Batch]:
    """A step of closing. One that nobody played, or that was declined, has no result to tell of."""
    field = field_of(get_challenge(contest.code))
    if field.games and not (bookmark or field.challenge.is_declined):
        players = [player.pk for player in field.players]
        yield Batch(1, partial(notify, Kind.CHALLENGE_CLOSED, contest.code, to=players))
