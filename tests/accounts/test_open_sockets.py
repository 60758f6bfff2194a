"""Who may move on a socket that was opened earlier, over a real server."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from games.models.games import Game
from games.models.players import Player, User
from tests.factories import make_finished
from tests.servers import wait_for
from tests.signing import PASSWORD, sign_in, sign_out, submit
from tests.vectors import steps_of


@pytest.fixture(scope="module")
def server_settings():
    return {"ADDICTION_RATE_LIMITS": "off"}


@pytest.fixture
def user(server):
    return User.objects.create_user(f"Zoë {User.objects.count()}", password=PASSWORD)


def answer_to_a_reshuffle(socket):
    socket.send({"type": "reshuffle", "version": socket.state["version"], "id": "mine"})
    return socket.reply_to("mine").get("reason", "stored")


def test_signing_out_ends_that_browsers_right_to_move_and_no_others(visit, user):
    laptop, phone = (sign_in(visit(), user.username) for _ in range(2))
    on_laptop = laptop.sit()
    on_phone = phone.watch(on_laptop.state)

    sign_out(laptop)
    assert answer_to_a_reshuffle(on_laptop) == "not_yours"
    assert answer_to_a_reshuffle(on_phone) == "stored"


def test_changing_the_password_ends_it_for_every_other_browser(visit, user):
    laptop, phone = (sign_in(visit(), user.username) for _ in range(2))
    on_phone = phone.sit()

    new = {"password1": "a gap after the king", "password2": "a gap after the king"}
    submit(laptop, "/accounts/password/change/", oldpassword=PASSWORD, **new)
    assert answer_to_a_reshuffle(on_phone) == "not_yours"
    assert answer_to_a_reshuffle(laptop.watch(on_phone.state)) == "stored"


@pytest.mark.parametrize(
    "change",
    [lambda user: user.set_password("another"), lambda user: setattr(user, "is_active", False)],
    ids=["new password", "switched off"],
)
def test_so_does_a_change_by_staff_from_another_process(visitor, user, change):
    socket = sign_in(visitor, user.username).sit()
    change(user)
    user.save()
    assert answer_to_a_reshuffle(socket) == "not_yours"


def test_deleting_the_account_closes_its_games_sockets(visit, user):
    laptop, phone = (sign_in(visit(), user.username) for _ in range(2))
    on_phone = phone.sit()

    submit(laptop, "/account/delete/", password=PASSWORD)
    with pytest.raises(ConnectionClosed, match="4404"):
        on_phone.receive_until(lambda state: False)
    assert not Game.objects.filter(id=on_phone.state["id"]).exists()


def test_a_guests_game_goes_on_after_signing_in_and_its_watchers_are_told(visit, user):
    sign_in(visit(), user.username)
    guest = visit()
    game = guest.sit().state
    watcher = visit().watch(game)

    sign_in(guest, user.username)
    assert watcher.receive_until(lambda state: state["player"] == user.username)["unranked"] is None
    assert answer_to_a_reshuffle(guest.watch(game)) == "stored"


def test_going_private_hides_the_board_from_those_who_watch(visit):
    player = visit()
    watcher = visit().watch(player.deal())
    assert watcher.state["board"]

    submit(player, "/account/privacy/", is_private="")
    assert watcher.receive()["board"] is None


def test_guests_who_sign_in_at_once_all_keep_their_games(visit, user):
    guests = [visit() for _ in range(3)]
    ids = {guest.deal()["id"] for guest in guests}
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda guest: sign_in(guest, user.username), guests))
    assert set(user.player.games.in_hand().values_list("id", flat=True)) == ids


def test_rate_limits_can_be_lifted(visitor, user):
    form = {"csrfmiddlewaretoken": visitor.http.cookies["csrftoken"], "login": user.username}
    for _ in range(5):
        assert (
            "do not match"
            in visitor.http.post("/accounts/login/", data=form | {"password": "x"}).text
        )
    sign_in(visitor, user.username)


def test_a_watcher_hears_nothing_of_a_private_game_until_it_ends(visit):
    player = visit()
    table = player.sit("2")
    submit(player, "/account/privacy/", is_private="")
    watcher = visit().watch(table.state)

    table.play([*steps_of("2")[:3], "give_up"])
    ending = watcher.receive()
    assert (ending["status"], ending["moves"], ending["hidden"]) == ("gave_up", 3, False)


def test_a_private_guest_who_signs_in_hides_the_accounts_games(visit, user):
    watcher = visit().watch(sign_in(visit(), user.username).deal())
    guest = visit()
    guest.deal()
    submit(guest, "/account/privacy/", is_private="")
    sign_in(guest, user.username)
    assert watcher.receive()["hidden"]


def test_the_server_erases_the_games_of_a_large_account_unasked(visitor, user):
    sign_in(visitor, user.username)
    player = user.player
    for _ in range(30):
        make_finished(player, steps=1)
    submit(visitor, "/account/delete/", password=PASSWORD)
    wait_for(lambda: not Player.objects.filter(pk=player.pk).exists())
