"""A group's tables, and who sees what of them."""

from datetime import UTC, date, datetime

import pytest
from django.test import Client
from django.utils import timezone

from games.models.games import Mode
from games.selectors.cups import week_of
from games.selectors.dailies import DAY, opening_of
from games.selectors.group_tables import day_table, month_table, past_winners
from games.services import accounts, erasure, groups, moderation
from games.services.guests import create_guest
from games.views import group_pages
from tests.cup.weeks import make_cup, make_try
from tests.factories import make_account, make_game
from tests.groups.circles import client_of, daily_result, group_of, words_of
from tests.leaderboards.results import make_daily, make_result

MAY = [date(2020, 5, day) for day in (1, 2, 31)]


@pytest.fixture
def club(people):
    """In May, Ann has 100 + 25, Bo 50 + 100 + 100, and Cy 0 + 25."""
    ann, bo, cy = people
    for day, scores in zip(MAY, [(48, 30, 20), (10, 40, 10), (None, 5, None)], strict=True):
        for player, score in zip(people, scores, strict=True):
            if score:
                daily_result(player, day, score)
    daily_result(make_account("Outsider"), MAY[0], 40)
    daily_result(cy, date(2020, 6, 1), 9)
    return group_of(ann, bo, cy, since=datetime(2020, 5, 20, tzinfo=UTC))


def table(rows):
    return [(row.rank, row.player.name, row.matchpoints) for row in rows]


def winners(group, now=None):
    titles = past_winners(group, date(2020, 7, 1), now or timezone.now())
    return [(title.last_day.month, [each.name for each in title.winners]) for title in titles]


def test_a_month_is_the_sum_of_matchpoints_among_members(club):
    assert table(day_table(club, MAY[1])) == [(1, "Bo", 100), (2, "Ann", 25), (2, "Cy", 25)]
    assert table(month_table(club, MAY[0])) == [(1, "Bo", 250), (2, "Ann", 125), (3, "Cy", 25)]
    assert winners(club) == [(6, ["Cy"]), (5, ["Bo"])]
    assert winners(club, opening_of(date(2020, 6, 30)) - DAY / 100) == [(5, ["Bo"])]


def test_coming_and_going_change_this_month_and_no_past_one(club, people):
    today, dee = timezone.localdate(), make_account("Dee")
    daily_result(dee, MAY[0], 48, 60)
    for player in people[1], dee:
        daily_result(player, today, 20)
    before = table(month_table(club, MAY[0]))
    groups.join(code=club.code, player=dee)
    groups.leave(code=club.code, player=people[1])
    assert table(month_table(club, MAY[0])) == before
    assert table(month_table(club, today)) == [(1, "Dee", 100)]


def test_holds_bans_merges_and_deletions_show_at_once(club, people):
    ann, bo, cy = people
    moderation.set_held(game=bo.games.get(deal__day=MAY[2]), held=True)
    assert table(month_table(club, MAY[0]))[0] == (1, "Bo", 150)
    moderation.set_banned(player=bo, banned=True)
    assert table(month_table(club, MAY[0])) == [(1, "Ann", 150), (2, "Cy", 50)]

    guest = create_guest()
    daily_result(guest, MAY[0], 48, 60)  # A second try, which does not count.
    daily_result(guest, MAY[2], 7)
    accounts.sign_in(user=cy.user, guest_id=guest.pk)
    assert winners(club)[1] == (5, ["Ann", "Cy"])
    erasure.delete_account(user=ann.user)
    assert table(month_table(club, MAY[0])) == [(1, "Cy", 300)]


def test_the_cup_ranks_members_alone_by_their_points_against_everyone(family, people):
    ann, bo, cy = people
    week = week_of(timezone.now())
    cup, last = make_cup(week), make_cup(week - 7 * DAY)
    for player, score in (make_account("Outsider"), 48), (bo, 30), (ann, 20):
        make_try(player, cup, 1, score)
    make_try(cy, last, 1)

    def words():
        return words_of(client_of(ann).get(family.get_absolute_url()))

    assert "Deals Points 1 Bo 1 10% 2 Ann 1 0% These" in words()
    assert "Last week Cy did best here." in words()
    moderation.set_banned(player=bo, banned=True)
    assert "Deals Points 1 Ann 1 0% These" in words()


def test_a_long_table_shows_its_top_and_the_reader_until_all_are_asked_for(
    club, people, monkeypatch
):
    monkeypatch.setattr(group_pages, "_ROWS_AT_FIRST", 1)
    client, home = client_of(people[2]), club.get_absolute_url()
    assert "1 Bo 3 250 3 Cy 2 25 Show all 3" in words_of(client.get(home, {"day": MAY[0]}))
    whole = words_of(client.get(home, {"day": MAY[0], "all": 1}))
    assert "1 Bo 3 250 2 Ann 2 125 3 Cy 2 25 Each" in whole


def test_only_members_see_anything_but_its_name(family, people):
    make_result(people[1], 37, day=timezone.localdate())
    stranger, home = client_of(make_account("Dee")), family.get_absolute_url()
    for client in stranger, Client():
        invitation = client.get(home).text
        assert not {"Ann", "Bo", "Cy"} & set(words_of(client.get(home)).split())
        assert "The Family" not in invitation.partition("<body")[0]  # Nor has a preview that.
        for path in f"{home}members/", f"/groups/{family.id}/", f"/groups/{family.id}/members/":
            refused = client.get(path)
            assert (refused.status_code, "The Family" in refused.text) == (403, False)
            assert family.secret not in refused.text or path.startswith(home)
    assert "for the members" in stranger.post(f"{home}race/", follow=True).text


def test_of_todays_deal_a_member_learns_results_after_playing_and_nothing_else(family, people):
    ann, bo, cy = people
    today = timezone.localdate()
    deal, home = make_daily(today), family.get_absolute_url()
    finished = make_result(bo, 37, 173, day=today)
    in_hand = make_game(cy, deal=deal, mode=Mode.DAILY)
    accounts.set_privacy(player=bo, is_private=True)

    before = client_of(ann).get(home)
    assert "Played by Bo. Finish yours" in words_of(before)
    assert ("173" in words_of(before), before.context["month"]) == (False, [])
    make_result(ann, 20, day=today)
    after = client_of(ann).get(home)
    assert "1 Bo 37 173" in words_of(after)
    assert table(after.context["month"]) == [(1, "Bo", 100), (2, "Ann", 0)]

    paths = [f"{home}members/", "/groups/", "/inbox/", "/api/inbox"]
    texts = [before.text, after.text, *(client_of(ann).get(path).text for path in paths)]
    secrets = [deal.line[:20], finished.id, in_hand.id, in_hand.board]
    for secret in [*secrets, bo.get_absolute_url()]:
        assert not any(secret in text for text in texts), secret


def test_a_past_day_has_its_replays_and_no_day_is_before_the_groups_first_month(club, people):
    client, home = client_of(people[2]), club.get_absolute_url()
    game = people[1].games.get(deal__day=MAY[2])
    assert f"/games/{game.id}/#replay" in client.get(home, {"day": MAY[2]}).text
    assert "The daily of 1 May" in client.get(home, {"day": "0001-01-01"}).text
    assert {client.get(home, {"day": day}).status_code for day in ("9999-12-31", "May")} == {404}
