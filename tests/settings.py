"""The site's settings, with a throwaway data folder."""

import atexit
import gc
import os
import shutil
import tempfile

gc.set_threshold(100_000)  # As `addiction` does.
_folder = os.environ["ADDICTION_DATA_DIR"] = tempfile.mkdtemp(prefix="addiction-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from tests.quick_passwords import *  # noqa: E402, F403
from tests.quick_passwords import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that a real server can share it.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
