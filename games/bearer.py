"""What a personal token looks like, how it is sent, and the hash that is kept of it."""

from hashlib import sha256
from typing import Final

from django.utils.crypto import get_random_string

from games.refusal import Refusal

#: Tells a token from other secrets: to its owner, to a scanner, and to the log's filter.
PREFIX: Final = "addiction_"


def new_secret() -> str:
    return PREFIX + get_random_string(40)  # 238 bits, so a slow hash would add nothing.


def session_key_of(secret: str) -> str:
    """No cookie is taken with a dash in it, so a key that is read from a backup opens nothing."""
    return f"token-{sha256(secret.encode()).hexdigest()[:34]}"


def session_key_in(authorization: str) -> str | None:
    """None if the header is empty, or meant for something else, such as a proxy's password."""
    scheme, _, secret = authorization.strip().partition(" ")
    if scheme.lower() == "bearer":
        return session_key_of(secret.strip())
    if PREFIX in authorization:
        raise Refusal("bad_token", "Send a token as `Authorization: Bearer <token>`.")
    return None


def bad_token() -> Refusal:
    return Refusal("bad_token", "This token is mistyped, or has been revoked.")
