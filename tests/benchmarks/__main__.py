"""Run on a quiet Linux machine: `python -m tests.benchmarks [NAME...]`. A miss gives status 1."""

import sys
from importlib import import_module

BENCHMARKS = (
    "card_speed",
    "steady_flame",
    "slow_devices",
    "bridge_speed",
    "many_tales",
    "chapbook_speed",
    "footprint",
    "weather",
)

misses = 0
for name in sys.argv[1:] or BENCHMARKS:
    for figure in import_module(f"tests.benchmarks.{name}").figures():
        print(figure, flush=True)
        misses += figure.misses
sys.exit(bool(misses))
