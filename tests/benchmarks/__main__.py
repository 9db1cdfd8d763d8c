"""Run on a quiet Linux machine: `python -m tests.benchmarks [NAME...]`. A miss gives status 1."""

import sys
from compileall import compile_dir
from importlib import import_module
from pathlib import Path

BENCHMARKS = (
    "card_speed",
    "steady_flame",
    "slow_devices",
    "bridge_speed",
    "many_tales",
    "search",
    "long_entry",
    "recovery",
    "big_backup",
    "photographs",
    "chapbook_speed",
    "footprint",
    "weather",
)

# As pip leaves an installed box, and as the baselines are, even where Python may write no bytecode.
for package in ("eerie_box", "hardware", "firmware_bridge"):
    compile_dir(Path(__file__).parents[2] / package, quiet=1)

misses = 0
for name in sys.argv[1:] or BENCHMARKS:
    for figure in import_module(f"tests.benchmarks.{name}").figures():
        print(figure, flush=True)
        misses += figure.misses
sys.exit(bool(misses))
