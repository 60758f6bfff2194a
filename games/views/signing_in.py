"""Where django-allauth meets this site's names and words."""

import logging
from functools import partial
from typing import Any, Final

from allauth.account import views
from allauth.account.adapter import DefaultAccountAdapter
from django import forms
from django.contrib.auth.backends import AllowAllUsersModelBackend
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.http import HttpRequest

from games import names
from games.models.players import NAME_TAKEN, User
from games.refusal import Refusal
from games.services import sign_up_links
from games.views import mail
from games.views.errors import refusal_page

logger = logging.getLogger(__name__)

INVITATION_COOKIE: Final = "invitation"


class Adapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": "That name and password do not match.",
        "too_many_login_attempts": (
            "Too many failed sign-ins. The limit is 5 in five minutes for a name, "
            "and 60 a minute from one network. Try again later, or reset your password."
        ),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        names.validate_name(username)
        if not shallow:
            User.objects.check_name_is_free(username)
        return names.tidy(username)

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        """It refuses where it would say no, so that the visitor is told why."""
        sign_up_links.check(_invitation_of(request))
        return True

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        super().save_user(request, user, form, commit=False)  # No lock is held while it hashes.
        try:
            if commit:
                sign_up_links.admit(user, _invitation_of(request))
        except IntegrityError:
            raise ValidationError({"username": NAME_TAKEN}) from None
        return user

    def authenticate(self, request: HttpRequest, **credentials: str) -> Any:
        """Given a closed account, allauth signs nobody in and says that it is closed."""
        user = super().authenticate(request, **credentials)
        named = User.objects.signing_in_as(credentials.get("username", ""))
        if user is None and named.filter(is_active=False).exists():
            return AllowAllUsersModelBackend().authenticate(request, **credentials)
        return user

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:  # Only its kind is logged: its words may hold the address.
            logger.error("Could not send an email: %s", type(error).__name__)
            raise

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        send = partial(super().send_confirmation_mail, request, emailconfirmation, signup)
        mail.send_confirmation(request, emailconfirmation.email_address.email, send)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        # allauth's own key gives each spelling of the name, and of the host, a fresh allowance.
        return names.key_of(credentials.get("username", ""))


class SignupView(views.SignupView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().dispatch(request, *args, **kwargs)
        except Refusal as refusal:
            return refusal_page(request, refusal, "account/uninvited.html")

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        form.fields["username"] = forms.CharField()  # Without the column's length as a limit.
        return form

    def form_valid(self, form: Any) -> Any:
        try:
            response = super().form_valid(form)
        except ValidationError as taken_meanwhile:
            form.add_error(None, taken_meanwhile)
            return self.form_invalid(form)
        if INVITATION_COOKIE in self.request.COOKIES:
            response.delete_cookie(INVITATION_COOKIE)
        return response


def _invitation_of(request: HttpRequest) -> str:
    """The code in the address, or else that of the last link that this browser opened."""
    in_address = request.resolver_match and request.resolver_match.kwargs.get("code")
    return str(in_address or request.COOKIES.get(INVITATION_COOKIE, ""))
