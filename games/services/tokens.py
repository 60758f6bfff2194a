"""Making, using and revoking personal tokens."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Final

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games import bearer
from games.feeds import Feeds
from games.live.hub import announce
from games.models.players import Player, Session
from games.models.tokens import TOKENS_AN_ACCOUNT, Token
from games.names import key_of
from games.refusal import DATABASE_ERRORS, Refusal

_NEVER: Final = datetime(9999, 1, 1, tzinfo=UTC)


@transaction.atomic
def make(*, player: Player, name: str) -> str:
    """The secret, which is kept nowhere. A form that is sent twice finds its name taken."""
    accounts = Player.objects.locked().filter(user__isnull=False)
    if not accounts.filter(pk=player.pk).first():
        raise Refusal("not_yours", "Tokens are for accounts. Sign up or sign in first.")
    taken = [key_of(token.name) for token in Token.objects.of(player)]
    if key_of(name) in taken:
        why = "You have a token of that name. If you did not copy it, revoke it and make another."
        raise Refusal("taken", why)
    if len(taken) >= TOKENS_AN_ACCOUNT:
        why = f"You have {TOKENS_AN_ACCOUNT} tokens, which is the most. Revoke one first."
        raise Refusal("too_many", why)
    secret = bearer.new_secret()
    session = player.sessions.create(pk=bearer.session_key_of(secret), expire_date=_NEVER)
    Token.objects.create(session=session, name=name)
    return secret


def use(session_key: str) -> Player:
    """The player for whom a token acts, with their account."""
    live = Token.objects.filter(session=session_key, session__player__user__is_active=True)
    token = live.select_related("session__player__user").first()
    if token is None or token.session.player is None:
        raise bearer.bad_token()
    player, today = token.session.player, timezone.localdate()
    if token.used_on != today:
        with suppress(*DATABASE_ERRORS):  # A database that takes no writes costs no read.
            Token.objects.filter(pk=token.pk).update(used_on=today)
            Player.objects.filter(pk=player.pk).update(seen_on=today)
    return player


def revoke(tokens: QuerySet[Token]) -> None:
    """Their next move is refused in every process, and their sockets are closed."""
    keys = list(tokens.values_list("session", flat=True))
    Session.objects.filter(pk__in=keys).delete()
    for key in keys:
        announce(Feeds.SESSION, key)
