"""Walks the buttons through a move's questions, one at a time."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import attrgetter

from eerie_box.games import game_names, load_game
from eerie_box.games.commands import Command, keyword, spell
from eerie_box.games.view import Beat, Choice, Gesture, Move, Question
from eerie_box.table.modes import PLAY, Mode, Screen, Step

LeadsTo = Callable[[Choice], tuple[Question, ...]]

MOVES = (
    Move("Accept", "menu accept", Gesture.D10),
    Move("Accept all the rest", "menu accept-all", Gesture.HOLD_D10),
    Move("Next", "menu next", Gesture.RESOLVE),
    Move("Previous", "menu previous", Gesture.SPIRIT),
    Move("Back", "menu back", Gesture.BACK),
    Move("Leave", "cancel", Gesture.HOLD_BACK),
)
LEAP = Move("Ten on", "menu ten-on", Gesture.HOLD_RESOLVE)
LONG_LIST = 24
STRIDES = {"next": 1, "previous": -1, "ten-on": 10}
STEPS = ("accept", "accept-all", *STRIDES, "back")
_THEN: LeadsTo = attrgetter("then")


def ask(
    command: str,
    questions: tuple[Question, ...],
    leads_to: LeadsTo = _THEN,
    before: "Menu | None" = None,
) -> "Menu | str":
    """A menu at the first question that the buttons can answer, or else the finished command."""
    questions = tuple(question for question in questions if question.choices and not question.extra)
    if not questions:
        return command
    menu = Menu(command, questions, questions[0].default, leads_to, before)
    return menu.accept(returning_to=before) if len(questions[0].choices) == 1 else menu


@dataclass(frozen=True)
class Menu(Mode):
    verb = "menu"

    command: str
    """With the answers so far."""
    questions: tuple[Question, ...]
    """The one being asked, and those still to come."""
    index: int
    leads_to: LeadsTo
    """The questions that an answer to this one opens up."""
    before: "Menu | None"

    @property
    def choice(self) -> Choice:
        return self.questions[0].choices[self.index]

    def screen(self) -> Screen:
        question, choice = self.questions[0], self.choice
        face = choice.face or (choice.label if choice.label.isdecimal() else str(self.index + 1))
        return Screen(
            mode="menu",
            moment=f"{self.command} {len(self.questions)}",
            asks=f"{question.prompt} {offer(choice)}",
            moves=(*MOVES, LEAP) if len(question.choices) > LONG_LIST else MOVES,
            digits=(question.face, face.rjust(4)),
        )

    def step(self, command: Command) -> Step:
        command.expect("menu " + "|".join(STEPS), 1, 1)
        following: Mode | str = self
        match keyword(command.words[0], "The step", STEPS):
            case way if way in STRIDES:
                moved = self.at(self.index + STRIDES[way])
                return moved, [Beat(offer(moved.choice))]
            case "back":
                following = self.before or PLAY
            case "accept":
                following = self.accept(returning_to=self)
            case _:
                while isinstance(following, Menu):
                    following = following.accept(returning_to=following)
        return following, [Beat(following.screen().asks)] if isinstance(following, Menu) else []

    def accept(self, returning_to: "Menu | None") -> "Menu | str":
        key, value = self.questions[0].key, self.choice.value
        command = self.command
        if value:
            command = spell(command, **{key: value}) if key else spell(command, value)
        return ask(command, self.leads_to(self.choice) + self.questions[1:], before=returning_to)

    def at(self, index: int) -> "Menu":
        return replace(self, index=index % len(self.questions[0].choices))


def offer(choice: Choice) -> str:
    parts = (choice.label, choice.detail, choice.warning)
    return " ".join(part if part[-1] in ".?!" else f"{part}." for part in parts if part)


def game_question() -> Question:
    games = ((name, load_game(name)) for name in game_names())
    choices = tuple(Choice(game.title, name, game.blurb, face=game.face) for name, game in games)
    return Question("Choose a game.", choices, face="PLAY")
