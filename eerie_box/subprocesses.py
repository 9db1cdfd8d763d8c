"""Heavy work runs in a Python of its own, so that the flames never wait for it."""

import sys


def python_module(name: str) -> list[str]:
    # -P keeps whatever lies in the working directory from being imported.
    return [sys.executable, "-P", "-m", name]


def in_spare_time(command: list[str]) -> list[str]:
    # However nice, a Linux process may finish its time slice before a waking flame gets the core.
    # One in the idle class gives way at once.
    prefix = ["chrt", "--idle", "0"] if sys.platform == "linux" else ["nice", "-n", "19"]
    return [*prefix, *command]
