"""Whatever the network, the tabs or the device's clock do, nothing is lost."""

from datetime import timedelta

from django.db.models import F
from playwright.sync_api import expect

from games.engine import play as rules
from games.engine.board import parse_board
from games.models.games import Game
from tests.browser.pages import Table, sign_in
from tests.factories import make_account, make_game, play
from tests.vectors import steps_of

STEPS = steps_of("2")
BOARDS = [state.board for state in rules.replay("2", STEPS)]

#: Delays each answer by 300 ms, and notes the moves counted in the frame after each input.
SLOW_LINK = """
    const {set} = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
    Object.defineProperty(WebSocket.prototype, "onmessage", {
        set(hear) { set.call(this, hear && (event => setTimeout(hear, 300, event))); },
    });
    window.shown = [];
    addEventListener("pointerup", ({target}) => target.closest(".board") && requestAnimationFrame(
        () => shown.push(Number(document.querySelector('[data-shows="moves"]').textContent))));
"""

#: What the page sends on its first socket is lost on the way, with no sign of it.
LOSSY_LINK = """
    const {send} = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
        window.lossy ??= this;
        if (this !== lossy) send.call(this, text);
    };
"""


#: The first message is turned away, as it is while the server's database is down.
DATABASE_AWAY_ONCE = """
    const {send} = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
        WebSocket.prototype.send = send;
        const refusal = {type: "rejected", reason: "unavailable", reply_to: JSON.parse(text).id};
        setTimeout(() => this.onmessage({data: JSON.stringify(refusal)}));
    };
"""


def assert_stored(table, moves):
    game = Game.objects.get(pk=table.saved().id)
    assert (game.moves, parse_board(game.board)) == (moves, BOARDS[moves])
    assert table.board() == BOARDS[moves]


def test_ten_quick_moves_show_at_once_on_a_slow_link(page, table):
    page.add_init_script(SLOW_LINK)
    table.deal("2").play(STEPS[:10])
    assert table.board() == BOARDS[10]
    assert_stored(table, 10)
    shown = page.evaluate("shown")
    assert len(shown) == 10
    assert all(moves >= made for made, moves in enumerate(shown, start=1))


def test_a_reload_keeps_board_moves_undo_and_clock(page, table):
    table.deal("2").play(STEPS[:5]).saved()
    Game.objects.filter(pk=table.id).update(started_at=F("started_at") - timedelta(hours=2))
    page.reload()
    expect(table.counter("moves")).to_have_text("5")
    expect(table.counter("time")).to_contain_text("2:0")
    assert table.ready().board() == BOARDS[5]
    page.context.set_offline(True)
    table.play(["undo", "undo"])
    assert table.board() == BOARDS[3]


def test_moves_made_offline_go_through_on_reconnecting(page, table):
    table.deal("2")
    page.context.set_offline(True)
    expect(table.counter("link")).to_have_text("Offline")
    table.play(STEPS[:6])
    expect(table.message).to_contain_text("6 moves kept")
    assert (table.board(), Game.objects.get(pk=table.id).moves) == (BOARDS[6], 0)
    page.context.set_offline(False)
    assert_stored(table, 6)


def test_what_waits_for_the_link_is_told_over_an_older_remark(page, table):
    table.deal("2")
    page.context.set_offline(True)
    expect(table.counter("link")).to_have_text("Offline")
    table.button("Hint").click()
    expect(table.message).to_contain_text("needs a connection")
    table.button("Reshuffle").click()
    table.agree()
    expect(table.message).to_contain_text("will reshuffle when you are back online")


def test_moves_made_offline_outlive_the_tab(page, table):
    game_id = table.deal("2").id
    page.context.set_offline(True)
    table.play(STEPS[:6])
    page.close()
    assert Game.objects.get(pk=game_id).moves == 0
    page.context.set_offline(False)
    assert_stored(Table(page.context.new_page()).open(game_id), 6)


def test_a_silent_link_is_noticed_and_what_it_lost_is_sent_again(page, table):
    page.clock.install()
    page.add_init_script(LOSSY_LINK)
    table.deal("2").play(STEPS[:3])
    page.clock.run_for(11_000)
    assert_stored(table, 3)


def test_a_move_that_the_server_could_not_store_is_sent_again(page, table):
    page.add_init_script(DATABASE_AWAY_ONCE)
    assert_stored(table.deal("2").play(STEPS[:3]), 3)


def test_one_socket_too_many_says_so(page, table):
    table.deal("2")
    page.evaluate(
        """url => Promise.all(Array.from({length: 19}, () => new Promise(heard => {
            new WebSocket(url).onmessage = heard;
        })))""",
        f"/ws/games/{table.id}/",
    )
    extra = Table(page.context.new_page())
    extra.page.goto(page.url)
    expect(extra.counter("link")).to_have_text("Cut off")
    expect(extra.message).to_contain_text("20")


def test_play_goes_on_through_a_crash_of_the_server(server, table):
    table.deal("2").play(STEPS[:3]).saved()
    server.kill()
    try:
        table.play(STEPS[3:7])
        expect(table.counter("link")).to_have_text("Offline")
    finally:
        server.start()
    assert_stored(table, 7)


def test_two_tabs_show_one_game_and_of_two_rival_moves_one_is_taken(page, table):
    other = Table(page.context.new_page()).open(table.deal("2").id)
    other.play(STEPS[:1])
    expect(table.counter("moves")).to_have_text("1")

    # Neither the server nor the other tab hears of this tab's move in time.
    page.evaluate("WebSocket.prototype.send = () => {}")
    other.page.evaluate("addEventListener('storage', e => e.stopImmediatePropagation(), true)")
    table.card("8S").click()
    expect(table.card("8S")).to_have_attribute("data-slot", "46")
    other.play(STEPS[1:2])
    assert_stored(other, 2)
    assert_stored(table, 2)
    expect(page.locator(".toast")).to_contain_text("1 move was dropped")


def test_a_game_moves_between_devices_and_stops_at_a_sign_out(new_page, server):
    player = make_account("Ada")
    game = play(make_game(player), STEPS[:4])
    laptop, phone = Table(new_page()), Table(new_page())
    for device in (laptop, phone):
        sign_in(device.page, server, player)
    laptop.open(game.id).play(STEPS[4:6]).saved()
    phone.page.goto("/")
    phone.page.get_by_role("link", name="Resume").click()
    assert_stored(phone.ready().play(STEPS[6:8]), 8)

    laptop.page.goto("/accounts/logout/")
    playing = Table(laptop.page.context.new_page()).open(game.id)
    laptop.page.get_by_role("main").get_by_role("button", name="Sign out").click()
    expect(playing.button("Undo")).to_be_hidden()
    expect(playing.message).to_contain_text("signed out")
    expect(playing.page.get_by_role("link", name="Sign in")).to_have_attribute(
        "href", f"/accounts/login/?next=/games/{game.id}/"
    )


def test_signing_up_in_another_tab_leaves_the_game_playable(page, table):
    table.deal("2").play(STEPS[:2]).saved()
    other = page.context.new_page()
    other.goto("/accounts/signup/")
    other.fill("[name=username]", "Grace")
    for field in ("password1", "password2"):
        other.fill(f"[name={field}]", "four gaps and a king")
    with page.expect_websocket():
        other.keyboard.press("Enter")
    assert_stored(table.ready().play(STEPS[2:4]), 4)
    assert Game.objects.get(pk=table.id).player.name == "Grace"
    expect(page.get_by_role("link", name="You Grace")).to_be_visible()


def test_a_spectator_follows_is_counted_and_cannot_move(new_page, table):
    spectator = Table(new_page()).open(table.deal("2").id)
    expect(table.counter("watching")).to_have_text("1 watching")
    spectator.card("8S").click()
    expect(spectator.button("Undo")).to_be_hidden()
    expect(spectator.message).to_contain_text("You are watching")
    table.play(STEPS[:3])
    expect(spectator.counter("moves")).to_have_text("3")
    assert spectator.board() == BOARDS[3]
    assert_stored(table, 3)


def test_the_time_is_the_servers_whatever_the_device_thinks(new_page):
    page = new_page(timezone_id="Pacific/Kiritimati")
    page.clock.install(time="1999-01-01T00:00:00")
    table = Table(page).deal("2")
    expect(table.counter("time")).to_contain_text("0:0")
    # The lid was shut for three hours: the date jumps, and the page's own timers saw none of it.
    Game.objects.filter(pk=table.id).update(started_at=F("started_at") - timedelta(hours=3))
    page.clock.set_system_time("1999-01-05T00:00:00")
    expect(table.counter("time")).to_contain_text("3:0")
