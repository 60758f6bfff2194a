"""Pages promise of a daily only what holds."""

from games.models.deals import Deal
from games.models.games import Game
from games.services import accounts
from games.services.daily import start_daily, todays_deal
from games.services.guests import create_guest
from tests.factories import play


def test_a_daily_without_a_move_promises_a_guest_no_rank(client, clock):
    client.post("/api/games", {"mode": "daily"}, content_type="application/json")
    play(Game.objects.get(), ["give_up"])
    page = client.get("/daily/").text
    assert "A game without a move is not counted" in page
    assert "this game counts" not in page


def test_a_repeat_is_not_advertised_as_running(sign_in):
    ann, guest = sign_in("Ann"), create_guest()
    own, _ = start_daily(player=ann.player)
    assert "clock is running" in ann.get("/").text
    play(own, ["give_up"])
    start_daily(player=guest)
    accounts.sign_in(user=ann.player.user, guest_id=guest.pk)
    assert "is running" not in ann.get("/").text


def test_the_odds_of_a_level_are_not_given_for_a_label_of_1_0(client, clock):
    level = Deal.Difficulty(todays_deal().difficulty)
    assert f"steady player wins about {level.odds} {level.label}" in client.get("/daily/").text
    Deal.objects.update(scale=None)
    page = client.get("/daily/").text
    assert (level.label in page, "steady player" in page) == (True, False)
