"""Keeps a name importable from its old module, which need not import its new one until then."""

from collections.abc import Callable
from importlib import import_module


def moved_to(module: str, *names: str) -> Callable[[str], object]:
    """A `__getattr__` for the module that these names have left."""

    def look_up(name: str) -> object:
        if name not in names:
            raise AttributeError(name)
        return getattr(import_module(module), name)

    return look_up
