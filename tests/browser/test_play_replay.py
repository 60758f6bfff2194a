"""The replay of a finished game."""

import re

from playwright.sync_api import expect

from games.engine import play as rules
from games.engine.seeds import deal
from tests.factories import make_finished
from tests.vectors import steps_of


def test_a_visitor_steps_and_scrubs_through_undos_and_reshuffles(page, table):
    plays = list(rules.replay("11", steps_of("11")))
    table.open(make_finished(seed="11").id)
    slider = page.get_by_role("slider")
    for step in (0, steps_of("11").index("undo") + 1, steps_of("11").index("reshuffle") + 1):
        slider.fill(str(step))
        assert table.board() == plays[step].board
        expect(table.counter("moves")).to_have_text(str(plays[step].moves))
    table.button("Step back").click()
    assert table.board() == plays[step - 1].board
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    assert table.board() == plays[-2].board
    proof = page.get_by_role("link", name="How do I know?")
    expect(proof).to_have_attribute("href", f"/games/{table.id}/fairness/")

    table.button("Retry this deal").click()
    expect(table.button("Undo")).to_be_visible()
    expect(slider).to_be_hidden()
    assert table.board() == deal("11")


def test_it_plays_with_the_real_timing_at_the_chosen_speed(page, table):
    page.clock.install(time=0)
    table.open(make_finished(ms_each=1000).id)
    expect(table.button("Play the replay")).to_be_visible()
    page.clock.pause_at(3600)
    table.button("Play the replay").click()
    page.clock.run_for(3500)
    expect(table.counter("moves")).to_have_text("3")
    expect(table.counter("time")).to_have_text("0:03")
    page.get_by_label("Speed").select_option("4")
    page.clock.run_for(1000)
    expect(table.counter("moves")).to_have_text("7")
    table.button("Pause the replay").click()
    page.clock.run_for(2000)
    expect(table.counter("moves")).to_have_text("7")


def test_a_player_goes_from_the_result_to_the_replay_and_back(page, table):
    table.deal("2").play(steps_of("2")[:3]).give_up()
    expect(table.result.get_by_role("link", name="Review")).to_have_attribute(
        "href", re.compile(f"^/games/{table.id}/review/")
    )
    table.button("Replay").click()
    page.get_by_role("slider").fill("0")
    assert table.board() == deal("2")
    table.button("Result").click()
    expect(table.result).to_be_focused()
    expect(table.counter("moves")).to_have_text("3")
