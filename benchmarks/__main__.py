"""Runs the benchmarks that are named, or all of them, each in a process of its own."""

import subprocess
import sys

ALL = [
    "moves",
    "crowd",
    "races",
    "limits",
    "loading",
    "frames",
    "pages",
    "leaderboards",
    "readers",
    "cup",
    "accounts",
    "coach",
    "bots",
    "solver",
    "teaching",
    "habits",
    "puzzles",
    "fair_play",
    "queues",
    "turning_points",
]

for name in sys.argv[1:] or ALL:
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
