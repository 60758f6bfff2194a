import re

import pytest
from allauth.account.models import EmailAddress
from django.core.mail import EmailMessage
from django.test import Client

from tests.accounts.browsing import player_of, sign_in, sign_up
from tests.signing import PASSWORD

pytestmark = pytest.mark.django_db

NEW = {"password1": "a gap after the king", "password2": "a gap after the king"}


def link_in(mail):
    return re.search(r"http://testserver(\S+)", mail.body)[1]


def change_address(client, address, action):
    """Whoever has the address can reset the password, so this first asks for the password."""
    response = client.post("/accounts/email/", {"email": address, action: ""})
    if "reauthenticate" in response.url:
        client.post(response.url, {"password": PASSWORD})


def test_a_link_by_email_resets_the_password_once_and_signs_out_other_browsers(client, mailoutbox):
    sign_up(client, "O'Neil", email="ONeil@example.com")
    player, other = player_of(client), Client()
    other.post("/accounts/password/reset/", {"email": " oneil@EXAMPLE.com "})
    mail = mailoutbox[-1]
    assert mail.subject == "Reset your Addiction Solitaire password"
    assert mail.body.startswith("Hello O'Neil,")

    other.post(other.get(link_in(mail)).url, NEW)
    assert (player_of(other), player_of(client)) == (player, None)
    assert "no longer works" in Client().get(link_in(mail), follow=True).text
    assert sign_in(client, "O'Neil").status_code == 200
    assert sign_in(client, "O'Neil", NEW["password1"]).status_code == 302


def test_no_form_tells_whose_address_is_known(client, mailoutbox):
    sign_up(client, "Zoë", email="zoe@example.com")
    assert sign_up(Client(), "Ann", email="zoe@example.com").url == "/"
    mailoutbox.clear()
    unknown = Client().post("/accounts/password/reset/", {"email": "nobody@example.com"})
    assert (unknown.url, mailoutbox) == ("/accounts/password/reset/done/", [])


def test_an_address_can_be_added_confirmed_changed_and_removed(client, zoe, mailoutbox):
    for address in ("zoe@example.com", "new@example.com"):
        change_address(client, address, "action_add")
        assert address in client.get(link_in(mailoutbox[-1])).text
        client.post(link_in(mailoutbox[-1]))
        assert list(EmailAddress.objects.values_list("email", "verified")) == [(address, True)]
        assert address in client.get("/account/").text

    change_address(client, address, "action_remove")
    mailoutbox.clear()
    Client().post("/accounts/password/reset/", {"email": address})
    assert mailoutbox == []


def test_a_mistyped_address_loses_its_power_once_it_is_corrected(client, mailoutbox):
    sign_up(client, "Zoë", email="typo@example.com")
    change_address(client, "zoe@example.com", "action_add")
    mailoutbox.clear()
    for address in ("typo@example.com", "zoe@example.com"):
        Client().post("/accounts/password/reset/", {"email": address})
    assert [mail.to for mail in mailoutbox] == [["zoe@example.com"]]


def test_changing_the_address_asks_for_the_password(client, zoe):
    response = client.post("/accounts/email/", {"email": "a@example.com", "action_add": ""})
    assert response.url.startswith("/accounts/reauthenticate/")
    assert not EmailAddress.objects.exists()


def test_a_mail_server_that_is_down_does_not_fail_a_sign_up(client, monkeypatch):
    def refuse(message):
        raise ConnectionRefusedError

    monkeypatch.setattr(EmailMessage, "send", refuse)
    assert sign_up(client, "Zoë", email="zoe@example.com").status_code == 302
    assert player_of(client).name == "Zoë"
    assert "could not be sent" in client.get("/account/").text
