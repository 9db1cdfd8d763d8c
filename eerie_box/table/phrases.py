"""What the box is likely to say, for rendering the voice ahead of time."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random

from eerie_box.errors import Refusal
from eerie_box.games import game_names, load_game
from eerie_box.games.commands import parse
from eerie_box.games.game import AnyGame, OwnFiles
from eerie_box.games.view import Move, Question
from eerie_box.store.own_files import read_own_files
from eerie_box.table import cards, menu
from eerie_box.table.enrolment import asking_for, decks
from eerie_box.table.lamp import Lamp
from eerie_box.table.menu import game_question
from eerie_box.table.recaps import FOR_MORE

REHEARSALS = 120
LONGEST_REHEARSAL = 80
BETWEEN_MOVES = ("Undone.", "Enrolled.", "Skipped.", "That button does nothing just now.")


def stock_phrases(data: Path) -> list[str]:
    """The menus, and everything heard in many rehearsals of each game on the buttons."""
    own = read_own_files(data)
    heard = [
        *BETWEEN_MOVES,
        FOR_MORE,
        Lamp().screen(None, 0, False).asks,
        *_menu_lines(game_question()),
    ]
    heard += [asking_for(cards.card_called(c)) for d in decks().values() for c in d.cards]
    for name in game_names():
        game = load_game(name)
        begin = Move("", "begin", questions=game.setup(own))
        heard += [line for question in begin.questions for line in _menu_lines(question)]
        for seed in range(REHEARSALS if game.is_rehearsed else 0):
            heard += _rehearse(game, begin, own, Random(seed))
    return list(dict.fromkeys(heard))


def _menu_lines(question: Question) -> Iterator[str]:
    for choice in question.choices:
        yield f"{question.prompt} {menu.offer(choice)}"


def _rehearse(game: AnyGame, begin: Move, own: OwnFiles, dice: Random) -> Iterator[str]:
    opening = game.begin(parse(_answered(begin, dice)), own, dice)
    state = game.start(opening)
    yield game.tell(state, opening).says
    for _ in range(LONGEST_REHEARSAL):
        view = game.view(state)
        yield from (view.asks, view.recap, *(line.says for line in view.story))
        # Moves that need typing would bring in names that nobody has chosen yet.
        moves = [move for move in view.moves if all(q.choices for q in move.questions)]
        moves = [move for move in moves if move.command not in ("undo", *game.reopens)]
        if not moves or view.ended:
            return
        with suppress(Refusal):
            for event in game.decide(state, parse(_answered(dice.choice(moves), dice)), dice):
                state = game.apply(state, event)
                yield game.tell(state, event).says


def _answered(move: Move, dice: Random) -> str:
    asked = menu.ask(move.command, move.questions)
    while isinstance(asked, menu.Menu):
        asked = asked.at(dice.randrange(len(asked.questions[0].choices))).accept(None)
    return asked
