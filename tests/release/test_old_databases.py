"""What players stored with any release opens, whole, in this one."""

import gzip
import json

import pytest

from tests.clients import Visitor
from tests.command_line import succeed
from tests.release.snapshot import NAMES, SNAPSHOTS, facts
from tests.servers import Site
from tests.signing import sign_in
from tests.vectors import steps_of

RELEASES = ["1.0"]


@pytest.mark.parametrize("release", RELEASES)
def test_a_releases_database_migrates_opens_and_passes_the_audit(release, tmp_path):
    notes = json.loads((SNAPSHOTS / f"{release}.json").read_text())
    database = gzip.decompress((SNAPSHOTS / f"{release}.sqlite3.gz").read_bytes())
    (tmp_path / "addiction.sqlite3").write_bytes(database)

    with Site(tmp_path) as site, Visitor(site.url) as ada:
        sign_in(ada, NAMES[0])
        assert facts(ada, notes["games"], notes["race"]) == notes["facts"]

        pages = ["/history/", f"/races/{notes['race']}/", *(f"/games/{g}/" for g in notes["games"])]
        assert {ada.get(page).status_code for page in pages} == {200}
        assert all(name in ada.get("/leaderboard/ratings/").text for name in NAMES)
        assert ada.get(f"/api/games/{notes['games'][3]}/review").status_code == 200

        unfinished = ada.watch({"id": notes["games"][-1]})
        assert unfinished.play(["undo", *steps_of("2")[39:]])["status"] == "won"

    succeed(site.environment, "audit")
    assert "Traceback" not in site.log
