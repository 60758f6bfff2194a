import pytest

from tests.factories import make_account
from tests.leaderboards.results import make_result
from tests.signing import sign_up, submit


def test_a_reader_hears_when_the_leaderboard_changes(visit):
    reader = visit().socket("/ws/leaderboards/all/moves/")
    assert f'data-stamp="{reader.state["stamp"]}"' in visit().get("/leaderboard/").text

    guest = visit()
    guest.sit().play(["reshuffle", "give_up"])
    sign_up(guest, "Ann")
    news = reader.receive()
    assert news["stamp"] != reader.state["stamp"]
    assert f'data-stamp="{news["stamp"]}"' in visit().get("/leaderboard/").text


def test_a_variants_reader_hears_of_that_variant(visit):
    reader = visit().socket("/ws/leaderboards/mini/all/moves/")
    sign_up(player := visit(), "Bo")
    player.watch(player.deal("classic", variant="mini")).play(["reshuffle", "give_up"])
    assert (reader.state["stamp"], reader.receive()["stamp"][:2]) == ("0-0", "1-")


def test_more_readers_are_asked_to_wait_longer(visit):
    # The last test's reader may still be counted at first, so one more would not be enough.
    first, second, third = (visit().socket("/ws/leaderboards/2020-01-01/time/") for _ in range(3))
    assert second.state["ask_within_ms"] >= 1000
    assert third.state["ask_within_ms"] > first.state["ask_within_ms"]
    assert first.is_quiet()


@pytest.mark.parametrize(
    "topic",
    [
        "year/moves",
        "all/luck",
        "2030-02-30/time",
        "all",
        "a/b/c",
        "relaxed/all/time",
        "mini/2020-01-01/time",
    ],
)
def test_an_unknown_leaderboard_is_refused(visitor, topic):
    assert visitor.socket(f"/ws/leaderboards/{topic}/").state["reason"] == "not_found"


def test_a_reader_of_a_page_is_sent_the_parts_that_change(visit):
    sign_up(ann := visit(), "Anna")
    first = ann.socket("/ws/leaderboards/montana/all/time/?page=1")
    assert "First place is open." in first.state["parts"]["summary"]

    ann.watch(ann.deal("classic", variant="montana")).play(["reshuffle", "give_up"])
    parts = first.receive()["parts"]
    assert "You are <b>1st</b> of 1." in parts["summary"]
    assert 'id="you"' in parts["rows"]
    page = ann.get("/leaderboard/?variant=montana&by=time").text
    assert all(html in page for html in parts.values())

    for number in range(50):
        make_result(make_account(f"Better {number}"), variant="montana")
    hidden = visit()
    sign_up(hidden, "Last")
    hidden.watch(hidden.deal("classic", variant="montana")).play(["reshuffle", "give_up"])
    while "of 52." not in parts["summary"]:
        parts |= first.receive()["parts"]
    assert "Anna" in parts["pinned"]
    assert ("Anna" in parts["rows"], "page=2" in parts["pages"]) == (False, True)

    submit(hidden, "/account/privacy/", is_private="on")
    assert first.receive()["parts"] == {}  # It is on the second page.


def test_a_reader_whose_page_is_current_is_sent_none_of_it(visitor):
    stamp = visitor.socket("/ws/leaderboards/2020-01-02/time/").state["stamp"]
    reader = visitor.socket(f"/ws/leaderboards/2020-01-02/time/?page=1&stamp={stamp}")
    assert (reader.state["stamp"], "parts" in reader.state) == (stamp, False)
    assert visitor.socket("/ws/leaderboards/all/time/?page=0").state["reason"] == "malformed"
