"""What becomes of a player on signing up, signing in, choosing, hiding and being signed out."""

from django.db import IntegrityError, transaction

from games.feeds import Feeds
from games.live.hub import announce
from games.models.news import Kind
from games.models.players import FormerName, Player, Session, User
from games.models.races import Race
from games.protocol.settings import Choices
from games.services import inbox, leaderboards, lessons, seats
from games.services.challenges import leaving
from games.services.puzzles import puzzlers


@transaction.atomic
def sign_in(*, user: User, guest_id: int | None) -> Player:
    """The account's player, who from now on owns all that the guest did."""
    # The lock makes two sign-ins at once take turns, even if the account has no player yet.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    guests = Player.objects.select_for_update(no_key=True).filter(user=None)
    guest = guests.filter(pk=guest_id).first() if guest_id else None
    account = Player.objects.filter(user=user).first()
    if account is None:
        account = guest or Player()
        account.user, account.name = user, user.username
        account.save()
    if guest:
        _announce_all_of(guest)
        if guest == account:
            leaderboards.rebuild(account)
        else:
            _merge(guest, account)
    return account


@transaction.atomic
def set_privacy(*, player: Player, is_private: bool) -> None:
    Player.objects.filter(pk=player.pk).update(is_private=is_private)
    leaderboards.touch(player)
    _announce_all_of(player)


@transaction.atomic
def declare_bot(*, player: Player) -> None:
    """There is no way back, or a program's results could be carried on to the boards."""
    Player.objects.filter(pk=player.pk, user__isnull=False).update(is_bot_account=True)
    leaderboards.rebuild(player)
    player.news_made.filter(kind=Kind.GHOST_BEATEN).delete()
    _announce_all_of(player)


@transaction.atomic
def change_settings(*, user: User, choices: Choices) -> Choices:
    """All that the account has chosen, with these on top. Two devices take turns."""
    account = User.objects.select_for_update(no_key=True).filter(pk=user.pk)
    settings = (account.values_list("settings", flat=True).first() or {}) | choices
    account.update(settings=settings)
    return settings


@transaction.atomic
def rename(*, user: User, name: str) -> None:
    """Replace a name wherever it shows. The old one still signs in, and stays taken."""
    stored = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    FormerName.objects.get_or_create(key=stored.name_key, defaults={"user": stored})
    stored.username = name
    stored.save()
    for player in Player.objects.filter(user=user):
        leaderboards.rebuild(player)
        _announce_all_of(player)


def end_sessions(*, user: User, keeps_tokens: bool = False) -> None:
    """Sign out every browser and revoke every token, and so end their sockets' right to move."""
    sessions = Session.objects.filter(player__user=user)
    if keeps_tokens:
        sessions = sessions.filter(token=None)
    keys = list(sessions.values_list("pk", flat=True))
    sessions.delete()
    for key in keys:
        announce(Feeds.SESSION, key)


def _announce_all_of(player: Player) -> None:
    """Their name, or their right to be seen, has changed."""
    for game_id in player.games.in_hand().values_list("id", flat=True):
        announce(Feeds.GAME, game_id)
    for race in Race.objects.unfinished().filter(entrants__player=player):
        announce(Feeds.RACE, race.code)


def _merge(guest: Player, account: Player) -> None:
    seats.move_seats(guest, account)
    # The full lock keeps new games from the guest. It comes after the races', who may be dealing.
    Player.objects.select_for_update().get(pk=guest.pk)
    leaderboards.lock(guest, account)
    if guest.is_private:
        account.is_private = True
        set_privacy(player=account, is_private=True)
    brought = list(guest.games.values_list("id", flat=True))
    try:
        _hand_over_games(guest, account)
    except IntegrityError:  # The account was dealt the same deal a moment ago.
        _hand_over_games(guest, account)
    leaving.merge(guest, account)
    inbox.merge(guest, account)
    lessons.merge(guest, account)
    puzzlers.merge(guest, account)
    guest.delete()
    leaderboards.enter(id__in=brought)


@transaction.atomic
def _hand_over_games(guest: Player, account: Player) -> None:
    guest.games.tries().filter(deal__in=account.games.tries().values("deal")).update(repeat=True)
    guest.games.update(player=account)
