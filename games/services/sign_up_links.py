"""Who may make an account."""

from typing import Final

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from games.models.players import User
from games.models.sign_up_links import SignUpLink
from games.refusal import Refusal

_UNINVITED: Final = "To make an account here, you need an invitation link from the site’s staff."
_UNKNOWN: Final = "There is no such invitation. Check that you have the whole link."
_ENDINGS: Final = {
    "revoked": "This invitation has been withdrawn.",
    "used up": "This invitation has been used up.",
    "expired": "This invitation has expired.",
}


def check(code: str) -> None:
    """Refuse whoever could not sign up with this code. Nothing is spent."""
    if settings.SIGN_UP_BY_INVITATION:
        _working_link(SignUpLink.objects.all(), code)


@transaction.atomic
def admit(user: User, code: str) -> None:
    """The account is made and the link is spent, or neither."""
    if settings.SIGN_UP_BY_INVITATION:
        link = _working_link(SignUpLink.objects.select_for_update(), code)
        link.used += 1
        link.save(update_fields=["used"])
    user.save()


def revoke(link: SignUpLink) -> None:
    link.is_revoked = True
    link.save(update_fields=["is_revoked"])


def _working_link(links: QuerySet[SignUpLink], code: str) -> SignUpLink:
    # PostgreSQL raises on a NUL in a query.
    link = links.filter(code=code.upper()).first() if code.isalnum() else None
    if link is None:
        raise Refusal("not_yours", _UNKNOWN if code else _UNINVITED)
    if link.ending:
        raise Refusal("not_yours", _ENDINGS[link.ending])
    return link
