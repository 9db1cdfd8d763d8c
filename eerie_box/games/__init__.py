"""The rules. Nothing here knows of a clock, a device, a disk or global randomness."""

import logging
from collections.abc import Iterator
from functools import cache
from importlib import import_module

from eerie_box.games.game import AnyGame, Game

GAMES = ("english-eerie", "zener", "silence", "dreamlands", "journal")
"""Each is a package of that name with a `GAME` in it, imported when it is first wanted."""


def game_names() -> Iterator[str]:
    """Ours, and then other packages'. Finding those is slow, so it waits until they are reached."""
    yield from GAMES
    yield from _from_other_packages()


def load_game(name: str) -> AnyGame:
    if name not in GAMES and name in _from_other_packages():
        return _from_other_packages()[name]
    game: AnyGame = import_module(f"{__name__}.{name.replace('-', '_')}").GAME
    return game


@cache
def _from_other_packages() -> dict[str, AnyGame]:
    from importlib.metadata import entry_points

    games = {}
    for entry in sorted(entry_points(group="eerie_box.games"), key=lambda entry: entry.name):
        try:
            if not isinstance(game := entry.load(), Game):
                raise TypeError(f"{entry.value} is not a Game")
        except Exception as error:  # noqa: BLE001 - one broken package must not hide the rest
            logging.getLogger(__name__).warning("The game %s is left out: %s", entry.name, error)
        else:
            games[entry.name] = game
    return {name: game for name, game in games.items() if name not in GAMES}
