"""What docker-compose.yml gives the web processes, checked without containers."""

import re
import subprocess
import sys

import yaml

from tests.command_line import migrated
from tests.docs.scripts import page
from tests.servers import ROOT, Site

WEB = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]["web-1"]
#: These describe the containers themselves.
FIXED = {"ADDICTION_DATA_DIR", "ADDICTION_PROXIES", "DATABASE_URL", "REDIS_URL"}


def test_every_documented_setting_reaches_the_containers():
    documented = set(re.findall(r"^\| `([A-Z_]+)` \|", page("hosts/settings.md"), re.MULTILINE))
    given = WEB["environment"].items()
    assert {name for name, value in given if value.startswith(f"${{{name}:-")} == documented - FIXED


def test_the_health_check_passes_whatever_hosts_are_allowed(tmp_path):
    settings = {
        "ADDICTION_SITE_URL": "https://solitaire.example/",
        "ADDICTION_PROXIES": "1",
        "ALLOWED_HOSTS": "www.solitaire.example",
        "no_proxy": "127.0.0.1",
    }
    with Site(migrated(tmp_path), **settings) as site:
        script = WEB["healthcheck"]["test"][-1].replace(":8000", f":{site.port}")
        subprocess.run([sys.executable, "-c", script], env=site.environment, check=True)
