"""What the host has set. Tags and not context, since error pages are rendered without a request."""

from typing import NamedTuple
from urllib.parse import unquote

from django import template
from django.conf import settings

register = template.Library()


class Contact(NamedTuple):
    link: str
    label: str


@register.simple_tag
def site_name() -> str:
    return settings.SITE_NAME


@register.simple_tag
def needs_invitation() -> bool:
    return settings.SIGN_UP_BY_INVITATION


@register.simple_tag
def sign_up() -> str:
    """The words of every link to the sign-up form. They are the same for all who read a page."""
    return "Sign up with an invitation" if needs_invitation() else "Sign up"


@register.simple_tag
def contact() -> Contact | None:
    link = settings.CONTACT
    if link.startswith("mailto:"):
        return Contact(link, unquote(link.removeprefix("mailto:")))
    return Contact(link, link) if link else None
