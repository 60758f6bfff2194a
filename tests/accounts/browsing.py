"""The site's forms, filled in by Django's test client."""

from games.models.players import Player
from games.services.guests import create_guest
from games.sessions import PLAYER_KEY
from tests.signing import PASSWORD


def sign_up(client, name, password=PASSWORD, **fields):
    fields |= {"username": name, "password1": password, "password2": password}
    return client.post("/accounts/signup/", fields)


def sign_in(client, name, password=PASSWORD, **options):
    return client.post("/accounts/login/", {"login": name, "password": password}, **options)


def become_guest(client):
    guest, session = create_guest(), client.session
    session[PLAYER_KEY] = guest.pk
    session.save()
    return guest


def player_of(client):
    return Player.objects.filter(pk=client.session.get(PLAYER_KEY)).first()
