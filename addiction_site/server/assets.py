"""Static files, collected and compressed once for each version of them."""

import hashlib
from inspect import getsource
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command

from addiction_site import packs, static_files


def collect_static_files() -> None:
    stamp = Path(f"{settings.STATIC_ROOT}/.version")
    version = _version()
    if not stamp.exists() or stamp.read_text() != version:
        call_command("collectstatic", interactive=False, clear=True, verbosity=0)
        stamp.write_text(version)
    settings.WHITENOISE_USE_FINDERS = settings.WHITENOISE_AUTOREFRESH = False
    settings.WHITENOISE_MAX_AGE = 60
    settings.STATIC_VERSION = version


def _version() -> str:
    """The same on every machine that has the same files."""
    # How the files are made over is a part of what they are.
    digest = hashlib.sha256((getsource(static_files) + getsource(packs)).encode())
    sources = ((name, storage.path(name)) for f in get_finders() for name, storage in f.list([]))
    for name, source in sorted(sources):
        digest.update(name.encode() + Path(source).read_bytes())
    return digest.hexdigest()[:10]
