"""Where django-allauth meets this site's names and words."""

import logging
from typing import Any

from allauth.account import views
from allauth.account.adapter import DefaultAccountAdapter
from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.http import HttpRequest

from games import names
from games.models.players import NAME_TAKEN, User

logger = logging.getLogger(__name__)


class Adapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": "That name and password do not match.",
        "too_many_login_attempts": (
            "Too many failed sign-ins. The limit is 5 in five minutes for a name, "
            "and 10 a minute from one address. Try again later."
        ),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        names.validate_name(username)
        if not shallow and User.objects.named(username).exists():
            raise ValidationError(NAME_TAKEN)
        return names.tidy(username)

    def save_user(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().save_user(*args, **kwargs)
        except IntegrityError:
            raise ValidationError({"username": NAME_TAKEN}) from None

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """A mail server that is down must not fail a sign-up."""
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("Could not send an email: %s", type(error).__name__)
            messages.error(self.request, "The email could not be sent. Try again later.")

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        # allauth's own key gives each spelling of the name, and of the host, a fresh allowance.
        return names.key_of(credentials.get("username", ""))


class SignupView(views.SignupView):
    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        form.fields["username"] = forms.CharField()  # Without the column's length as a limit.
        return form

    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except ValidationError as taken_meanwhile:
            form.add_error(None, taken_meanwhile)
            return self.form_invalid(form)
