"""The machine's clock is set back while people play."""

import signal
from datetime import UTC, datetime, timedelta

from addiction_site.clock import SteadyClock
from tests.clients import Visitor
from tests.command_line import migrated
from tests.servers import Site, wait_for
from tests.stock import stock_site

NOON, SECOND = datetime(2030, 1, 1, 12, tzinfo=UTC), timedelta(seconds=1)


def test_the_clock_goes_on_until_the_machines_has_caught_up(time_machine, monkeypatch):
    def shown(*, machine, counted):
        time_machine.move_to(NOON + machine * SECOND, tick=False)
        monkeypatch.setattr("time.monotonic", lambda: counted)
        return round((clock.now() - NOON) / SECOND, 1)

    clock = SteadyClock()
    assert shown(machine=0, counted=0) == 0
    assert shown(machine=17, counted=17) == 17
    assert shown(machine=42 - 60, counted=42) == 42
    assert shown(machine=100_000 - 60, counted=100_000) == 100_000 - 60
    assert shown(machine=200_000, counted=100_001) == 200_000  # As after a laptop's sleep.


def test_a_race_goes_on_and_does_so_on_the_next_process_too(tmp_path):
    site = Site(migrated(tmp_path), DJANGO_SETTINGS_MODULE="tests.serving.clock_settings")
    with site, Visitor(site.url) as host, Visitor(site.url) as rival:
        stock_site(site.environment)
        path = f"/api/races/{host.post('/api/races', {'minutes': 5}).json()['code']}"
        rival.post(f"{path}/join")
        host.post(f"{path}/start")
        game = {"id": wait_for(lambda: host.get(path).json()["game"], every=0.2)}
        socket = host.watch(game)
        before = socket.act("reshuffle")["elapsed_ms"]

        site.process.send_signal(signal.SIGUSR1)
        wait_for(lambda: "s behind the site's" in site.log)
        assert before < socket.act("reshuffle")["elapsed_ms"] < 300_000

        site.kill()
        del site.environment["DJANGO_SETTINGS_MODULE"]
        site.start()
        assert host.watch(game).act("reshuffle")["reshuffles_left"] == 0
