import asyncio
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
import time_machine

from games.engine import play as rules
from games.limits import SOLVER_SEARCHES
from games.models.deals import Deal
from games.refusal import Refusal
from games.selectors.dailies import difficulty_on
from games.services import stock
from games.services.daily import todays_deal
from games.services.guests import create_guest
from games.solver.appraisal import Appraisal
from tests.servers import wait_for
from tests.stock import WINNABLE, stock_deals, winning_moves
from tests.threads import then_disconnect

MONDAY = datetime(2026, 1, 5, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def _empty_stock(threaded_db):
    Deal.objects.filter(in_stock=True).delete()


def is_won_by_its_line(deal):
    *_, end = rules.replay(deal.seed, winning_moves(deal))
    return end.outcome == "won"


def stocked():
    return Counter(Deal.objects.filter(in_stock=True).values_list("difficulty", flat=True))


def test_the_known_deals_are_winnable():
    assert all(map(is_won_by_its_line, stock_deals()))


def test_a_stocked_deal_needs_no_search_and_can_be_put_back(held_pool):
    held_pool.room = 0
    stock_deals()
    deal = stock.take_deal(3)
    assert (deal.difficulty, deal.opens_at, stocked()) == (3, None, {1: 2, 2: 2, 3: 1, 4: 2})
    stock.put_back(deal)
    assert stocked()[3] == 2


def test_takers_at_once_each_get_a_deal_of_their_own():
    deals = stock_deals(copies=2)

    with ThreadPoolExecutor(8) as threads:
        taken = Counter(threads.map(then_disconnect, [stock.take_stocked] * (len(deals) + 3)))
    assert taken == {None: 3, **dict.fromkeys(deals, 1)}


def test_a_new_install_searches_for_its_first_daily(lucky_seeds):
    deal = todays_deal()
    assert (deal.difficulty, deal.in_stock, len(deal.seed)) == (difficulty_on(deal.day), False, 32)
    assert is_won_by_its_line(deal)


def test_restocking_starts_with_a_secret_deal_fit_for_todays_daily(settings, lucky_seeds):
    settings.DEAL_STOCK = 1
    with time_machine.travel(MONDAY):
        asyncio.run(stock.restock())
    deal = Deal.objects.get(in_stock=True)
    assert (deal.difficulty, deal.opens_at) == (Deal.Difficulty.GENTLE, None)
    assert is_won_by_its_line(deal)


def test_only_a_few_may_wait_and_they_take_what_is_stocked_meanwhile(held_pool):
    with ThreadPoolExecutor(8) as threads:
        taken = threads.map(then_disconnect, [stock.take_deal] * 8)
        wait_for(lambda: len(held_pool.jobs) == 8)
        with pytest.raises(Refusal, match="Try again"):
            stock.take_deal()
        deals = stock_deals()
    assert Counter(taken) == Counter(deals)


def test_a_search_counts_against_its_asker_and_a_stocked_deal_does_not():
    for _ in range(30):
        SOLVER_SEARCHES.spend(7)
    with pytest.raises(Refusal, match="30 per minute"):
        stock.take_deal(1, asker=7)
    stock_deals()
    assert stock.take_deal(1, asker=7)


def test_a_busy_solver_starts_no_game(held_pool):
    held_pool.room, player = 0, create_guest()
    with pytest.raises(Refusal, match="Try again"):
        stock.start_winnable(player=player, difficulty=1)
    assert not player.games.exists()


def test_a_winnable_game_is_open_practice(client):
    stock_deals()
    body = {"mode": "practice", "difficulty": 4}
    state = client.post("/api/games", body, content_type="application/json").json()
    assert state["seed"] in [deal["seed"] for deal in WINNABLE if deal["difficulty"] == 4]
    assert (state["unranked"], state["hints_allowed"], stocked()[4]) == ("practice", True, 1)


def test_restocking_fills_the_lowest_shelf_first_and_then_rests(held_pool, settings):
    asked = []

    async def run(search):
        seeds, difficulty = search.args
        assert {len(seed) for seed in seeds} == {32}
        assert len(set(seeds)) == len(seeds)
        asked.append(difficulty)
        return Appraisal(seeds[0], (), difficulty)

    held_pool.run, settings.DEAL_STOCK = run, 2
    stock_deals()
    for difficulty in (1, 4, 4):
        stock.take_stocked(difficulty)
    with time_machine.travel(MONDAY):
        for _ in range(6):
            asyncio.run(stock.restock())
    assert (asked, stocked()) == ([4, 1, 4], {1: 2, 2: 2, 3: 2, 4: 2})
