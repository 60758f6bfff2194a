"""Settings for a server whose cup and challenges will be over when the next one starts."""

from datetime import timedelta

import time_machine

from addiction_site.settings import *  # noqa: F403

time_machine.travel(timedelta(days=-14)).start()
