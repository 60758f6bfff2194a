"""The environment, and the folder in which a site keeps what it stores."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

import environ
import platformdirs

env = environ.Env()

DATA_DIR = Path(
    env.str("ADDICTION_DATA_DIR", "") or platformdirs.user_data_dir("addiction-solitaire", False)
).resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)


def stored_secret_key() -> str:
    """The key in the data folder, made on first use and readable by its owner alone."""
    path = DATA_DIR / "secret_key"
    if not path.exists():
        # Linking a finished file lets processes that start together agree on one whole key.
        with NamedTemporaryFile("w", dir=DATA_DIR) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text()
