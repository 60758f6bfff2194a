"""A real site that is by invitation from its first start."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from games.models.players import User
from games.models.sign_up_links import SignUpLink
from tests.signing import PASSWORD


@pytest.fixture(scope="module")
def server_settings():
    return {"ADDICTION_SIGNUP": "Invite"}


def test_a_host_with_no_staff_is_told_how_to_begin(server):
    assert "createsuperuser" in server.log


def test_of_a_crowd_only_as_many_get_in_as_a_link_has_uses(visit):
    link = SignUpLink.objects.create(uses=2)

    def join(visitor, name):
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        form["csrfmiddlewaretoken"] = visitor.http.cookies["csrftoken"]
        return visitor.http.post(link.get_absolute_url(), data=form).status_code

    names = ["Ada", "Ben", "Cleo", "Dev", "Eve", "Finn"]
    with ThreadPoolExecutor(len(names)) as threads:
        statuses = sorted(threads.map(join, [visit() for _ in names], names))
    link.refresh_from_db()
    assert (statuses, link.used, User.objects.count()) == ([302] * 2 + [403] * 4, 2, 2)
