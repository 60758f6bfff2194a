"""Finding a classic game on /races/ and watching it."""

from playwright.sync_api import expect

from games.models.players import Player
from games.models.presence import Socket
from tests.browser.pages import PHONE, Table, sign_in
from tests.factories import make_account, make_game
from tests.servers import wait_for
from tests.vectors import steps_of


def sit_down(page, server, player):
    game = make_game(player)
    sign_in(page, server, player)
    table = Table(page).open(game.id)
    wait_for(Socket.objects.filter(key=game.id).exists)
    return game, table


def test_one_click_watches_and_both_sides_see_the_count(new_page, server):
    _, playing = sit_down(new_page(), server, make_account("Ada"))
    page = new_page(PHONE, color_scheme="dark")
    page.goto("/races/")
    page.get_by_role("link", name="Watch Ada").click()
    watching = Table(page).ready()
    for table in playing, watching:
        expect(table.counter("watching")).to_have_text("1 watching")
        expect(table.counter("watching")).to_be_visible()

    playing.play(steps_of("2")[:2]).saved()
    expect(watching.counter("moves")).to_have_text("2")
    assert watching.board() == playing.board()
    page.close()
    expect(playing.counter("watching")).to_be_hidden()


def test_a_private_player_is_never_shown(new_page, server):
    hermit = make_account("Hermit")
    Player.objects.filter(pk=hermit.pk).update(is_private=True)
    game, _ = sit_down(new_page(), server, hermit)
    page = new_page()
    page.goto("/races/")
    expect(page.get_by_role("heading", name="Races", exact=True)).to_be_visible()
    assert "Hermit" not in page.content()
    assert game.id not in page.content()

    Table(page).open(game.id)
    expect(page.locator("[data-card]")).to_have_count(0)
    assert "Hermit" not in page.content()
