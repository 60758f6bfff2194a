"""The environment, and the folder in which a site keeps what it stores.

A variable that is empty counts as unset. One that makes no sense stops the start, by name.
"""

import os
import re
import secrets
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, Final
from urllib.parse import SplitResult, quote, urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.validators import URLValidator, validate_email

_ORIGIN: Final = re.compile(r"\w+://(?P<host>[\w-]{1,63}(\.[\w-]{1,63})*|\[[\w:.]+\])(:\d+)?/?")
#: Unicode's categories for controls, for bytes that are not UTF-8, and for line breaks.
_NOT_IN_A_LINE: Final = {"Cc", "Cs", "Zl", "Zp"}


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def line(name: str, default: str, longest: int) -> str:
    """Words for a heading or the subject of an e-mail."""
    value = unicodedata.normalize("NFC", text(name, default))
    kinds = {unicodedata.category(character) for character in value}
    if kinds & _NOT_IN_A_LINE or not any(kind[0] in "LNS" for kind in kinds):
        raise ImproperlyConfigured(f"{name} is {value!r}, but must be one line of text, in UTF-8.")
    if len(value) > longest:
        raise ImproperlyConfigured(f"{name} has {len(value)} characters. The limit is {longest}.")
    return value


def contact(name: str) -> str:
    """An e-mail address or a web page, as the address of a link."""
    value = text(name)
    if not value:
        return ""
    try:
        if "://" in value:
            URLValidator(["https", "http"])(value)
            return value
        address = re.sub(r"(?i)^mailto:", "", value)
        validate_email(address)
    except ValidationError:
        raise ImproperlyConfigured(
            f"{name} is {value!r}, but must be an e-mail address or begin with https://."
        ) from None
    return f"mailto:{quote(address, safe='@+')}"


def choice(name: str, *options: str) -> str:
    """The first option is the default."""
    value = text(name, options[0]).lower()
    if value not in options:
        raise ImproperlyConfigured(
            f"{name} is {value!r}, but must be one of: {', '.join(options)}."
        )
    return value


def count(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} is {value!r}, but must be a whole number.")
    return int(value)


def url(name: str, *schemes: str) -> SplitResult | None:
    """The complaints leave out the value, which may hold a password."""
    if not text(name):
        return None
    try:
        parts = urlsplit(text(name))
        _ = parts.port
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} has no readable host and port. In a password, write # / ? as %23 %2F %3F."
        ) from None
    if parts.scheme not in schemes:
        beginnings = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must begin with {beginnings}.")
    return parts


def origin(name: str) -> SplitResult | None:
    """An address as a browser names it: its host in lower-case ASCII, and no default port."""
    parts = url(name, "https", "http")
    if not parts:
        return None
    found = _ORIGIN.fullmatch(text(name))
    if not found:
        raise ImproperlyConfigured(
            f"{name} must be only a scheme, a host and perhaps a port, as in "
            "https://solitaire.example. The site cannot be served under a path."
        )
    host = found["host"].lower().encode("idna").decode()
    is_default = parts.port in (None, 443 if parts.scheme == "https" else 80)
    return urlsplit(f"{parts.scheme}://{host}" + ("" if is_default else f":{parts.port}"))


def database(name: str) -> dict[str, Any] | None:
    if not url(name, "postgres", "postgresql", "sqlite"):
        return None
    with warnings.catch_warnings(action="ignore"):
        found: dict[str, Any] = environ.Env.db_url_config(text(name))
    if found.get("NAME") in (None, "", ":memory:"):
        raise ImproperlyConfigured(f"{name} must end in the name of a database.")
    return found


def email(name: str) -> dict[str, Any]:
    url(name, *environ.Env.EMAIL_SCHEMES)
    return dict(environ.Env.email_url_config(text(name, "consolemail://")))


DATA_DIR = (
    Path(text("ADDICTION_DATA_DIR") or platformdirs.user_data_dir("addiction-solitaire", False))
    .expanduser()
    .absolute()
)
KEY_FILE = DATA_DIR / "secret_key"


@contextmanager
def using_data_folder() -> Iterator[None]:
    try:
        DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {DATA_DIR}: {error.strerror}. "
            "Name another in ADDICTION_DATA_DIR."
        ) from None


@using_data_folder()
def stored_secret_key() -> str:
    """The key in the data folder, made on first use and readable by its owner alone."""
    if not KEY_FILE.exists():
        # Linking a finished file lets processes that start together agree on one whole key.
        with NamedTemporaryFile("w", dir=DATA_DIR) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, KEY_FILE)
    return KEY_FILE.read_text()
