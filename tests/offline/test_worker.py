"""What the server tells the service worker. tests/browser/test_offline.py runs it."""

import json
import re

from games.course import LESSONS


def site_of(client):
    script = client.get("/service-worker.js").text
    return json.loads(re.match(r"const SITE = (.*);", script)[1])


def test_each_page_that_it_keeps_opens_for_a_stranger_and_each_file_is_there(client, db):
    site = site_of(client)
    assert {"/", "/offline/", *(f"/learn/{name}/" for name in LESSONS)} < set(site["pages"])
    assert "art/courts/QH.svg" in site["files"]
    for path in site["pages"] + [site["folder"] + name for name in site["files"]]:
        assert client.get(path).status_code == 200


def test_a_browser_asks_at_each_visit_and_is_told_if_nothing_is_new(client):
    answer = client.get("/service-worker.js")
    assert answer["Cache-Control"] == "no-cache"
    again = client.get("/service-worker.js", headers={"If-None-Match": answer["ETag"]})
    assert again.status_code == 304
