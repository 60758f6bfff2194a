"""What the server keeps of an account's settings."""

import json
import re
from typing import get_args

import pytest
from django.template.loader import render_to_string
from django.utils import timezone
from msgspec.structs import fields

from games.models.players import User
from games.protocol.exports import as_json
from games.protocol.settings import SettingsChange
from games.services import accounts, erasure
from games.services.guests import create_guest

pytestmark = pytest.mark.django_db


def change(client, **body):
    return client.post("/api/settings", body, content_type="application/json")


def test_changes_add_up_and_come_with_each_page(client, zoe):
    assert change(client).json() == {}
    change(client, cloth="blue", fourColours=True)
    kept = change(client, player="Zoë", fourColours=False, clock=False).json()
    assert kept == {"cloth": "blue", "fourColours": False, "clock": False}
    embedded = re.search(r'id="kept-settings"[^>]*>(.*?)<', client.get("/rules/").text)
    assert json.loads(embedded[1]) == kept


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ({"cloth": "pink"}, 400, "`cloth` must be blue, green, slate or wine, not `pink`."),
        ({"keepRows": "yes"}, 400, "`keepRows` must be true or false."),
        ({"player": "Ann"}, 403, "Sign in to the account whose settings these are."),
    ],
)
def test_a_refused_change_keeps_nothing(client, zoe, body, status, message):
    answer = change(client, sound=True, **body)
    assert (answer.status_code, answer.json()["message"]) == (status, message)
    assert change(client).json() == {}


def test_a_guest_has_none_on_the_server(client):
    assert change(client, sound=True).json()["reason"] == "not_yours"


def test_they_outlast_a_merge_are_exported_and_go_with_the_account(client, zoe):
    from_before = User.objects.get()
    change(client, back="stars")
    accounts.sign_in(user=from_before, guest_id=create_guest().pk)
    zoe.user.refresh_from_db()
    assert json.loads(b"".join(as_json(zoe, timezone.now())))["settings"] == {"back": "stars"}
    erasure.delete_account(user=zoe.user)
    assert not User.objects.filter(settings__isnull=False).exists()


def test_the_server_takes_just_what_the_dialog_offers():
    dialog = render_to_string("partials/settings.html")
    offered = set(re.findall(r'<input type="\w+" name="(\w+)"(?: value="(\w+)")?', dialog))
    taken = {
        (field.encode_name, value)
        for field in fields(SettingsChange)
        for value in get_args(get_args(field.type)[0]) or [""]
    }
    assert offered == taken - {("player", "")}
