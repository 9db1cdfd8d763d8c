"""The rules. Nothing here knows of a clock, a device, a disk or global randomness."""

from importlib import import_module

from eerie_box.games.game import AnyGame

GAMES = ("english-eerie", "zener", "silence", "dreamlands")
"""Each is a package of that name with a `GAME` in it, imported when it is first wanted."""


def load_game(name: str) -> AnyGame:
    game: AnyGame = import_module(f"{__name__}.{name.replace('-', '_')}").GAME
    return game
