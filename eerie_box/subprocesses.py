"""Heavy work runs in a Python of its own, so that the flames never wait for it."""

import sys


def python_module(name: str) -> list[str]:
    # -P keeps whatever lies in the working directory from being imported.
    return [sys.executable, "-P", "-m", name]
