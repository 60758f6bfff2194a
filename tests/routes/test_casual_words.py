"""The pages that a casual player meets keep clear of the site's own terms, and of its time zone."""

import re

from django.utils.html import strip_tags

from games.models.games import Game
from games.services.daily import start_daily
from tests.factories import make_account, make_finished, play
from tests.stock import stock_deals

PAGES = ["/daily/", "/leaderboard/", "/races/", "/rules/", "/account/"]
PAGES += ["/puzzles/", "/analysis/", "/history/"]
#: A script writes each marked time again, in the reader's zone.
UNSEEN = re.compile(r"<time [^>]*data-as.*?</time>|<script.*?</script>", re.DOTALL)
TERMS = re.compile(r"\b(?:seeds?|commitment|held|UTC)\b", re.IGNORECASE)


def test_no_page_says_seed_commitment_held_or_utc(db, client):
    stock_deals()
    zoe = make_account("Zoë")
    client.force_login(zoe.user)
    play(start_daily(player=zoe)[0], ["reshuffle", "give_up"])
    make_finished(zoe, steps=5)
    Game.objects.dailies().update(held=True)
    said = {
        page: TERMS.findall(strip_tags(UNSEEN.sub("", client.get(page).text))) for page in PAGES
    }
    assert {page: terms for page, terms in said.items() if terms} == {}
