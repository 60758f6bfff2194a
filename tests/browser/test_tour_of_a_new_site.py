"""Every page that has nothing to show yet, every form, and every way of saying no."""

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.template.loader import render_to_string
from playwright.sync_api import expect

from tests.browser.pages import press, sign_in
from tests.factories import make_account, make_game
from tests.signing import PASSWORD
from tests.stock import stock_deals


def test_a_first_visit(tour):
    stock_deals()
    tour.visit("welcome", "/")
    tour.visit("welcome to a seed", "/?seed=abc")
    tour.visit("rules", "/rules/")
    tour.visit("offline", "/offline/")
    tour.visit("fairness", "/fairness/")
    tour.visit("about", "/about/")
    tour.visit("empty daily", "/daily/")
    tour.visit("daily never dealt", "/daily/2020-02-29/")
    tour.visit("empty races", "/races/")
    tour.visit("empty leaderboard", "/leaderboard/")
    tour.visit("empty ratings", "/leaderboard/ratings/")
    tour.visit("empty history", "/history/")


def test_the_forms_of_a_stranger(tour, page):
    tour.visit("sign in", "/accounts/login/")
    tour.visit("sign up", "/accounts/signup/")
    page.get_by_label("Name").fill("x")
    for password in page.locator("[type=password]").all():
        password.fill("short")
    press(page, "Sign up")
    expect(page.get_by_label("Name")).to_have_accessible_description(
        "A name has 2 to 24 characters."
    )
    tour.look("sign up refused")
    tour.visit("reset password", "/accounts/password/reset/")
    tour.visit("reset link sent", "/accounts/password/reset/done/")
    tour.visit("reset link spent", "/accounts/password/reset/key/1-spent/")
    tour.visit("reset done", "/accounts/password/reset/key/done/")
    tour.visit("confirmation sent", "/accounts/confirm-email/")
    tour.visit("confirmation spent", "/accounts/confirm-email/spent/")
    tour.visit("account closed", "/accounts/inactive/")


def test_the_pages_of_a_new_account(tour, page, server):
    player = make_account("W" * 24, PASSWORD)
    user = player.user
    address = EmailAddress.objects.create(user=user, email=f"{'w' * 40}@example.com", primary=True)
    key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
    tour.visit("reset link", f"/accounts/password/reset/key/{key}/")
    tour.visit("confirmation", f"/accounts/confirm-email/{EmailConfirmationHMAC(address).key}/")

    sign_in(page, server, player)
    tour.visit("account", "/account/")
    tour.visit("empty profile", player.get_absolute_url())
    tour.visit("reauthenticate", "/accounts/reauthenticate/")
    tour.visit("email", "/accounts/email/")
    tour.visit("change password", "/accounts/password/change/")
    tour.visit("delete account", "/account/delete/")
    tour.visit("sign out", "/accounts/logout/")


def test_refusals(tour, page):
    tour.visit("400", "/leaderboard/?by=luck", 400)
    tour.visit("403", f"/games/{make_game().id}/review/", 403)
    tour.visit("404", "/games/nosuchgame12/", 404)
    tour.visit("no such profile", "/players/Nobody/", 404)
    tour.visit("no such race", "/races/ACDEFH/", 404)

    page.goto("/accounts/password/reset/")
    page.context.clear_cookies()
    page.get_by_label("Email").fill("ann@example.com")
    press(page, "Send the link")
    expect(page.get_by_text("Allow cookies")).to_be_visible()
    tour.look("no cookies", 403)


@pytest.mark.parametrize("status", [429, 500, 503])
def test_the_pages_of_a_site_in_trouble(tour, page, status):
    """Other tests bring these about for real."""
    body = render_to_string(f"{status}.html")
    page.route("/trouble/", lambda route: route.fulfill(status=status, body=body))
    tour.visit(str(status), "/trouble/", status)
