"""Choosing a variant and playing it, restarting practice, and keeping a stuck game going."""

from playwright.sync_api import expect

from games.engine import play as rules
from games.engine.seeds import deal
from games.engine.variants import VARIANTS
from games.models.games import Game, Mode
from tests.browser.pages import PHONE, Table, assert_accessible, overflow, sign_in
from tests.factories import make_account, make_finished, make_game, play
from tests.vectors import steps_of

#: Wins the stuck game on seed 11, given two more reshuffles.
RESCUE = """reshuffle 9C>50 TC>51 KC>47 9H>33 TH>34 5D>3 QH>37 6C>43 9D>7 7C>44 8C>45 KD>49 TS>9
    9S>20 TS>21 TD>8 JD>9 6D>4 7D>5 KS>24 JH>35 QH>36 KH>37 JS>22 QC>11 KC>12 9C>46 TC>47
    reshuffle KC>50 QD>10 KD>11 JC>48"""
COUNT_ACES = """() => {
    window.aces = 0;
    const count = ({addedNodes}) => aces += [...addedNodes].filter(n => n.matches(".ace")).length;
    new MutationObserver(changes => changes.forEach(count))
        .observe(document.querySelector(".board"), {childList: true, subtree: true});
}"""


def test_mini_is_won_by_touch_on_an_upright_phone_and_is_remembered(new_page):
    page = new_page(PHONE, touch=True)
    table = Table(page)
    page.goto("/?variant=mini&seed=3")
    table.button("Deal").tap()
    expect(table.ready().message).to_contain_text("from 2 to 7")
    expect(table.counter("name")).to_have_text("Practice, Mini, deal 3")
    centres, card = table.centres(), table.card("7S").bounding_box()
    assert centres[0][1] == centres[6][1]
    assert min(card["width"], card["height"]) >= 44
    assert overflow(page) == (0, 0)
    assert_accessible(page)

    for step in steps_of("3", "mini"):
        if step == "reshuffle":
            table.play([step])
        else:
            table.card(step.card).tap()
    expect(table.result).to_contain_text("You won")
    expect(table.root.locator(".counters")).to_contain_text("24/24")
    expect(table.button("Keep going")).to_be_hidden()

    page.goto("/")
    table.button("Deal").tap()
    expect(table.counter("name")).to_have_text("Classic, Mini")
    assert table.deal("3").board() == deal("3")


def test_montana_is_played_through_its_reshuffles_with_no_aces(page, table):
    page.goto("/?seed=1")
    page.get_by_role("group", name="Game").get_by_label("Montana").check()
    expect(page.locator(".welcome")).to_contain_text("Gaps, with 2 reshuffles")
    page.evaluate(COUNT_ACES)
    table.button("Deal").click()
    table.ready().play(steps_of("1", "montana"))
    expect(table.result).to_contain_text("You won")
    expect(table.result).to_contain_text("2 reshuffles used")
    assert page.evaluate("aces") == 4  # Those of the deal.

    expect(table.result.get_by_label("Game")).to_have_value("montana")
    table.result.get_by_label("Game").select_option("Relaxed")
    table.button("Deal").click()
    expect(table.counter("name")).to_have_text("Practice, Relaxed")
    expect(table.button("Reshuffle")).to_have_accessible_description("99 left")


def test_a_stuck_game_is_kept_going_to_a_win_and_keeps_its_result(page, table, server):
    player = make_account("Finisher")
    sign_in(page, server, player)
    stuck = make_finished(player, seed="11")
    table.open(stuck.id).button("Keep going").dblclick()
    expect(table.message).to_have_text("No move left. 96 reshuffles to go.")
    table.ready().play(map(rules.parse_step, RESCUE.split()))
    expect(table.result).to_contain_text("You won")
    games = player.games.order_by("started_at").values_list("variant", "status", "score")
    assert list(games) == [("addiction", "stuck", 21), ("relaxed", "won", 48)]

    run = play(make_game(player, deal=stuck.deal, mode=Mode.PRACTICE), steps_of("11"))
    page.goto(f"/ghosts/{stuck.id}/{run.id}/")
    table.button("Keep going").click()
    expect(table.counter("name")).to_contain_text("Relaxed")
    expect(table.counter("score")).to_have_text("21")


def test_practice_is_resumed_from_the_front_page_and_restarted_in_its_variant(page, table):
    page.goto("/")
    table.button("Practice").click()
    table.dialog.get_by_label("Mini").check()
    expect(table.button("Gentle")).to_be_hidden()
    page.get_by_label("A deal by name").fill("1")
    table.button("Start").click()
    first = table.ready().play(steps_of("1", "mini")[:2]).saved().id

    page.goto("/")
    page.get_by_role("link", name="Resume").click()
    table.ready().button("Restart").click()
    expect(table.dialog).to_contain_text("4 placed after 2 moves")
    table.agree()
    expect(table.counter("moves")).to_have_text("0")
    assert table.board() == deal("1", VARIANTS["mini"])
    assert Game.objects.get(pk=first).status == "gave_up"
