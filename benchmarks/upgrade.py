"""The upgrade of a large site from an earlier release: its time, memory, disk and locks.

    git worktree add ../release-1.0 664ed26
    python -m benchmarks.upgrade ../release-1.0
    python -m tests.cluster.with_postgres python -m benchmarks.upgrade ../release-1.0

That release makes the database. The upgrade is killed once, on SQLite it then runs out of room, and
at last it runs to its end. Every row that was there must then be unchanged.
A million games with their logs need about 25 GB.
"""

import os
import resource
import shutil
import sqlite3
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final

import psutil
import psycopg

MB: Final = 10**6
_FILE: Final = "addiction.sqlite3"
_LOG: Final = "games_action"
_GROW: Final = (
    "from benchmarks.population import *; Population().grow(games={0}, players={0} // 10)"
)
#: The population has no logs. These would fail an audit, but are of the right size.
_ADD_LOGS: Final = """
    WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {moves})
    INSERT INTO games_action (game_id, number, type, card, "to", at_ms)
    SELECT id, n, 'move', '8H', 33, n * 2000 FROM games_game CROSS JOIN numbers ORDER BY id
"""


class SQLite:
    def __init__(self, folder: Path, small: Path) -> None:
        self.file = Path(shutil.copy(small, folder / _FILE))

    def query(self, sql: str) -> list[Any]:
        with closing(sqlite3.connect(self.file, timeout=0, isolation_level=None)) as database:
            return database.execute(sql).fetchall()

    def add_logs(self, moves: int) -> None:
        with closing(sqlite3.connect(self.file, isolation_level=None)) as database:
            database.executescript(f"PRAGMA journal_mode=OFF; {_ADD_LOGS.format(moves=moves)}")
        self.query("PRAGMA journal_mode=WAL")

    def schema(self) -> list[Any]:
        return self.query("SELECT sql FROM sqlite_master ORDER BY name")

    def columns(self) -> list[Any]:
        return self.query(
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
            " WHERE t.type = 'table'"
        )

    def rows(self, sql: str) -> Iterator[Any]:
        with closing(sqlite3.connect(self.file)) as database:
            yield from database.execute(sql)

    def size(self) -> int:
        with suppress(FileNotFoundError):
            return self.file.stat().st_size + Path(f"{self.file}-wal").stat().st_size
        return self.file.stat().st_size

    def locked(self) -> set[str]:
        for sql, what in (
            ("SELECT 1 FROM games_game LIMIT 1", "reads"),
            ("BEGIN IMMEDIATE", "writes"),
        ):
            try:
                self.query(sql)
            except sqlite3.OperationalError:
                return {f"all {what}"}
        return set()


class Postgres:
    def __init__(self, url: str) -> None:
        self._url = url

    def query(self, sql: str) -> list[Any]:
        with psycopg.connect(self._url, autocommit=True) as database:
            cursor = database.execute(sql)
            return cursor.fetchall() if cursor.description else []

    def add_logs(self, moves: int) -> None:
        self.query(f"SET session_replication_role = replica; {_ADD_LOGS.format(moves=moves)}")
        self.query("VACUUM ANALYZE")

    def columns(self) -> list[Any]:
        return self.query(
            "SELECT table_name, column_name FROM information_schema.columns"
            " WHERE table_schema = 'public' ORDER BY 1, 2"
        )

    schema = columns

    def rows(self, sql: str) -> Iterator[Any]:
        with psycopg.connect(self._url) as database, database.cursor("rows") as cursor:
            cursor.itersize = 10_000
            yield from cursor.execute(sql)

    def size(self) -> int:
        return int(self.query("SELECT pg_database_size(current_database())")[0][0])

    def locked(self) -> set[str]:
        """The tables that nobody else can read or write. New ones are not seen from here."""
        locks = "pg_locks JOIN pg_class ON oid = relation WHERE mode = 'AccessExclusiveLock'"
        return {name for (name,) in self.query(f"SELECT relname FROM {locks} AND relkind = 'r'")}


@dataclass
class Run:
    seconds: float = 0
    cpu_seconds: float = 0
    memory: int = 0
    disk: int = 0
    locked: dict[str, float] = field(default_factory=dict)
    complaint: str = ""
    succeeded: bool = False


def manage(checkout: Path, *arguments: object, **environment: str) -> None:
    command = [sys.executable, "manage.py", *map(str, arguments)]
    environment = os.environ | {"PYTHONPATH": ""} | environment
    subprocess.run(command, cwd=checkout, env=environment, check=True)


def migrate(
    database: SQLite | Postgres,
    kill_when: Callable[[Run], bool] = lambda run: False,
    largest_file: int | None = None,
) -> Run:
    run, size, started = Run(), database.size(), time.monotonic()
    command = [sys.executable, "manage.py", "migrate", "--verbosity=0"]
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True) as child:
        if largest_file:
            child.rlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
        while child.poll() is None:
            since, run.seconds = run.seconds, time.monotonic() - started
            with suppress(psutil.NoSuchProcess):
                run.memory = max(run.memory, child.memory_info().rss)
                run.cpu_seconds = sum(child.cpu_times()[:2])
            run.disk = max(run.disk, database.size() - size)
            for name in database.locked():
                run.locked[name] = run.locked.get(name, 0) + run.seconds - since
            if kill_when(run):
                child.kill()
            time.sleep(0.1)
        run.complaint = child.stderr.read().strip()
        run.succeeded = child.returncode == 0
    return run


def contents(database: SQLite | Postgres, columns: list[Any]) -> dict[str, tuple[int, int]]:
    """The number of rows in each of the site's tables, and a checksum of these columns."""
    found = {}
    for table in {table for table, _ in columns if table.startswith("games_")} - {_LOG}:
        names = ", ".join(f'"{name}"' for owner, name in columns if owner == table)
        sums = [hash(repr(row)) for row in database.rows(f"SELECT {names} FROM {table}")]
        found[table] = len(sums), sum(sums)
    return found | {_LOG: database.query(f"SELECT count(*), sum(at_ms) FROM {_LOG}")[0]}


def measure(database: SQLite | Postgres) -> None:
    schema, size, columns = database.schema(), database.size(), database.columns()
    before = contents(database, columns)

    def check_interrupted(run: Run, how: str) -> None:
        if run.succeeded or database.schema() != schema:
            sys.exit(
                f"{how}, the upgrade changed the schema. It may have had too few games to stop."
            )
        print(f"{how}, it changed nothing in {run.seconds:.0f} s. {run.complaint}", flush=True)

    print(f"The database has {size / MB:,.0f} MB", flush=True)
    room = size // 200  # Well under what the upgrade writes, at any size.
    check_interrupted(migrate(database, kill_when=lambda run: run.disk > room), "Killed")
    if isinstance(database, SQLite):
        check_interrupted(migrate(database, largest_file=room), "Out of room")
    run = migrate(database)
    if not run.succeeded:
        sys.exit(f"The upgrade failed. {run.complaint}")
    print(f"Upgraded in {run.seconds:.1f} s. The command took {run.cpu_seconds:.0f} s of CPU")
    print(f"At most {run.memory / MB:.0f} MB of memory, and {run.disk / MB:,.0f} MB more of disk")
    print("Locked:", ", ".join(f"{name} {s:.0f} s" for name, s in sorted(run.locked.items())))
    after = contents(database, columns)
    if changed := sorted(table for table in before if after[table] != before[table]):
        sys.exit(f"Rows were lost or changed in {', '.join(changed)}.")
    print(f"All {sum(rows for rows, _ in before.values()):,} rows are as they were")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="of the earlier release")
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--moves", type=int, default=150, help="in the log of each game")
    parser.add_argument("--keep", type=Path, help="a folder to keep the games in, or to use again")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        os.environ["ADDICTION_DATA_DIR"] = folder
        small = (options.keep or Path(folder, "games")).absolute() / _FILE
        if not small.exists():
            there = {"ADDICTION_DATA_DIR": str(small.parent), "DATABASE_URL": ""}
            manage(options.checkout, "migrate", "-v0", **there)
            manage(options.checkout, "shell", "-v0", "-c", _GROW.format(options.games), **there)
        database: SQLite | Postgres
        if url := os.environ.get("DATABASE_URL"):
            manage(options.checkout, "import_sqlite", small)
            database = Postgres(url)
        else:
            database = SQLite(Path(folder), small)
        database.add_logs(options.moves)
        ((games,),) = database.query("SELECT count(*) FROM games_game")
        print(f"{games:,} games of {options.moves} moves")
        measure(database)


if __name__ == "__main__":
    main()
