import re
import socket
import stat
import subprocess
import sys
from types import SimpleNamespace

import httpx
import psutil
import pytest

from addiction_site.server import addresses
from tests.clients import Visitor
from tests.command_line import complaint, migrated, succeed
from tests.servers import ROOT, Site, environment_for, free_port, wait_for
from tests.stock import stock_site


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Shared, so that migrating and compressing happen once."""
    return tmp_path_factory.mktemp("data")


def status_for_host(site, host):
    return httpx.get(f"{site.url}/rules/", headers={"Host": host}, trust_env=False).status_code


def test_a_first_start_sets_everything_up_and_a_second_keeps_it(folder):
    with Site(folder) as site, Visitor(site.url) as visitor:
        game = visitor.deal()
        assert site.log == f"Addiction Solitaire is at {site.url}/\n"
        assert visitor.get("/healthz").json() == {"status": "ok", "database": "ok"}
        assert visitor.get("/static/css/site.css").headers["Content-Encoding"] == "gzip"
        assert stat.S_IMODE((folder / "secret_key").stat().st_mode) == 0o600
        assert status_for_host(site, "localhost") == 200
        assert status_for_host(site, "elsewhere.example") == 400
        assert "Traceback" not in site.log

        assert site.stop() == 0
        site.start()
        assert visitor.get(f"/api/games/{game['id']}").json()["yours"]


def test_a_port_in_use_is_one_line_and_no_address(folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        for options in (["--port", port], ["--port", 0, "--metrics-port", port]):
            line = complaint(environment_for(folder), "serve", *options)
            assert f"port {port}: Address already in use" in line


def test_a_data_folder_that_cannot_be_written_is_one_line(tmp_path):
    (tmp_path / "file").touch()
    line = complaint(environment_for(tmp_path / "file" / "data"), "serve")
    assert f"Cannot write to the data folder {tmp_path}/file/data" in line


def test_a_database_that_is_not_one_is_one_line(tmp_path):
    (tmp_path / "addiction.sqlite3").write_text("A shopping list. " * 100)
    assert "file is not a database" in complaint(environment_for(tmp_path), "serve")


def test_a_database_that_cannot_be_reached_is_one_line_without_its_password(folder):
    url = f"postgres://site:hunter2@127.0.0.1:{free_port()}/site"
    line = complaint(environment_for(folder, DATABASE_URL=url), "serve")
    assert re.search("DATABASE_URL.*Connection refused", line)
    assert "hunter2" not in line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "nonsense"),
        ("DATABASE_URL", "mysql://site:hunter2@127.0.0.1/site"),
        ("DATABASE_URL", "postgres://site:hunter2@127.0.0.1:port/site"),
        ("DATABASE_URL", "sqlite://"),
        ("REDIS_URL", "127.0.0.1"),
        ("EMAIL_URL", "pigeon://hunter2@loft"),
        ("ADDICTION_RATE_LIMITS", "of"),
        ("ADDICTION_DEAL_STOCK", "-1"),
        ("ADDICTION_SIGNUP", "closed"),
        ("ADDICTION_SITE_URL", "solitaire.example"),
        ("ADDICTION_SITE_URL", "http://example.org/solitaire"),
    ],
)
def test_a_bad_setting_is_one_line_that_names_it(folder, name, value):
    line = complaint(environment_for(folder, **{name: value}), "migrate")
    assert line.startswith(name)
    assert "hunter2" not in line


def test_a_command_after_make_run_says_that_it_has_another_site(tmp_path):
    def said(**settings):
        environment = environment_for("", HOME=str(tmp_path), XDG_DATA_HOME="", **settings)
        command = [sys.executable, ROOT / "manage.py", "version"]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True).stderr

    (tmp_path / ".data").mkdir()
    (tmp_path / ".data/lock").touch()
    assert b"make manage ARGS=version" in said()
    assert said(ADDICTION_DATA_DIR=".data") == b""


def test_a_replica_does_not_serve_a_database_that_is_behind(tmp_path):
    assert "Run `addiction migrate`" in complaint(
        environment_for(tmp_path), "serve", "--no-migrate"
    )


def test_the_deployment_checks_are_clean_behind_https(folder):
    settings = {"ADDICTION_SITE_URL": "https://solitaire.example", "ADDICTION_PROXIES": "1"}
    report = succeed(environment_for(folder, **settings), "check", "--deploy")
    assert report == "System check identified no issues (0 silenced).\n"


def test_listening_everywhere_allows_the_machines_own_names_and_no_others(folder):
    with Site(folder, ("manage.py", "serve", "--host", "0.0.0.0", "--port")) as site:
        on_the_network = addresses.network_addresses("0.0.0.0")
        wait_for(lambda: len(site.log.splitlines()) == 1 + len(on_the_network))
        printed = re.findall(rf"http://(\S+):{site.port}/", site.log)
        assert printed == ["127.0.0.1", *on_the_network]
        assert {status_for_host(site, f"{host}:{site.port}") for host in printed} == {200}
        assert status_for_host(site, "elsewhere.example") == 400


def test_friends_are_given_the_addresses_that_they_could_reach(monkeypatch):
    interfaces = {"lo": "127.0.0.1", "docker": "172.17.0.1", "wifi": "192.168.1.20"}
    interfaces |= {"unplugged": "10.0.0.5", "no-dhcp": "169.254.3.4"}
    found = {
        n: [SimpleNamespace(family=socket.AF_INET, address=ip)] for n, ip in interfaces.items()
    }
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in interfaces}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)

    assert addresses.network_addresses("0.0.0.0") == ["192.168.1.20", "172.17.0.1"]
    assert addresses.network_addresses("127.0.0.1") == []
    assert addresses.implied_hosts("::1") == ["[::1]"]


@pytest.mark.parametrize(
    "command",
    [
        ("manage.py", "runserver", "--noreload"),
        ("-m", "daphne", "addiction_site.asgi:application", "-p"),
    ],
    ids=["runserver", "daphne"],
)
def test_the_ordinary_django_servers_serve_the_whole_site(tmp_path, command):
    site = Site(migrated(tmp_path), command)
    stock_site(site.environment)
    with site, Visitor(site.url) as visitor:
        pages = "/ /daily/ /history/ /leaderboard/ /races/ /rules/ /accounts/login/ /healthz"
        files = "/static/js/pages/play.js /static/admin/css/base.css"
        assert {visitor.get(path).status_code for path in f"{pages} {files}".split()} == {200}
        assert "max-age=0" in visitor.get("/static/css/site.css").headers["Cache-Control"]
        socket = visitor.sit("1")
        assert socket.act("move", card="8H")["moves"] == 1
        assert "hint" in socket.act("hint")

        refused = visitor.post("/api/games", {"mode": "classic", "more": " " * 65_536})
        assert (refused.status_code, refused.json()["reason"]) == (413, "too_large")
        assert "Traceback" not in site.log
