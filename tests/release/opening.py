"""What it means for an old release's database to open whole."""

import gzip
import json

from tests.clients import Visitor
from tests.command_line import succeed
from tests.release.everything import later_facts
from tests.release.snapshot import NAMES, SNAPSHOTS, facts
from tests.signing import sign_in
from tests.vectors import steps_of

RELEASES = ["1.0", "2.0"]


def stored(release, kind):
    return gzip.decompress((SNAPSHOTS / f"{release}.{kind}.gz").read_bytes())


def cut_down(now, like):
    """Without the fields that later releases have added."""
    if isinstance(now, dict) and isinstance(like, dict):
        return {key: cut_down(now[key], like[key]) for key in like if key in now}
    if isinstance(now, list) and isinstance(like, list) and len(now) == len(like):
        return list(map(cut_down, now, like))
    return now


def check_that_it_opens(release, site):
    notes = json.loads((SNAPSHOTS / f"{release}.json").read_text())
    with site, Visitor(site.url) as ada:
        sign_in(ada, NAMES[0])
        assert facts(ada, notes["games"], notes["race"]) == notes["facts"]
        if then := notes.get("later_facts"):
            assert cut_down(later_facts(site, notes), like=then) == then

        pages = ["/history/", f"/races/{notes['race']}/", *(f"/games/{g}/" for g in notes["games"])]
        assert {ada.get(page).status_code for page in pages} == {200}
        assert all(name in ada.get("/leaderboard/ratings/").text for name in NAMES)
        assert ada.get(f"/api/games/{notes['games'][3]}/review").status_code == 200

        unfinished = ada.watch({"id": notes["games"][-1]})
        assert unfinished.play(["undo", *steps_of("2")[39:]])["status"] == "won"
        assert (
            ada.deal("practice", variant="relaxed")["reshuffles_left"] > 3
        )  # The new checks hold.

    succeed(site.environment, "audit")
    assert "Traceback" not in site.log
