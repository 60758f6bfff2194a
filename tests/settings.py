"""The site's settings, with a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

_folder = os.environ["ADDICTION_DATA_DIR"] = tempfile.mkdtemp(prefix="addiction-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from addiction_site.settings import *  # noqa: E402, F403
from addiction_site.settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that a real server can share it.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}

PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",  # Quick.
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
]
