"""`python -m tests.cluster.with_postgres make test` runs a command on a throwaway PostgreSQL."""

import os
import signal
import subprocess
import sys

from tests.cluster.programs import Postgres

if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that it cleans up then too.
    with Postgres() as postgres:
        environment = {**os.environ, "DATABASE_URL": postgres.create("addiction")}
        sys.exit(subprocess.run(sys.argv[1:], env=environment).returncode)
