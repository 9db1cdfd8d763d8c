"""What is in play, and so what each gesture and card means just now."""

from collections.abc import Callable
from dataclasses import replace

import msgspec

from eerie_box.errors import Refusal, StoreError
from eerie_box.games import load_game
from eerie_box.games.commands import Command, parse
from eerie_box.games.view import Beat, Cue, Gesture, Mood, Move, Question
from eerie_box.store.opening import Store
from eerie_box.store.records import Listing
from eerie_box.system.clock import Now
from eerie_box.table import cards, menu, titles
from eerie_box.table.gestures import Chord
from eerie_box.table.lamp import Dimmer
from eerie_box.table.modes import PLAY, Mode, Screen
from eerie_box.table.presence import LaidCard
from eerie_box.table.shelf import OpenTale, Shelf
from eerie_box.table.volume import SoundControls

Input = Command | Gesture | Chord | LaidCard
Result = list[Beat] | Input
"""The beats that tell what happened, or else another input that this one stands for."""

AGAIN = Move("Say it again", "again", Gesture.HOLD_SPIRIT)
IN_ANY_TALE = (
    Move("The story so far", "story"),
    Move("Undo", "undo", Gesture.HOLD_BACK),
    Move("Shelve", "shelve", Gesture.BACK),
)
CHORD_VERBS = {
    Chord.SOUND: "sound",
    Chord.PAIR: "pair",
    Chord.NETWORK: "network",
    Chord.STORY: "story",
}


class Table:
    """A method that raises has changed nothing."""

    def __init__(
        self,
        store: Store,
        shelf: Shelf,
        now: Now,
        *,
        reads_cards: bool,
        has_real_scanner: bool,
        reads_text: bool,
        always_gentle: bool,
        starts_lit: bool,
    ) -> None:
        self.store = store
        self.shelf = shelf
        self.reads_text = reads_text
        """The scanner sends text, and so may be no NFC reader."""
        self.dimmer = Dimmer(now, lambda: shelf.tale is not None, store, always_gentle, starts_lit)
        self.sound = SoundControls(store, now)
        self.mode = PLAY
        self.on_power_off: Callable[[], None] = lambda: None
        self.on_pair: Callable[[], str] = _no_page
        """Announces the code for a phone, and gives the words of the reply."""
        self.on_network: Callable[[], Mode] = lambda: PLAY
        """Gives the network menu."""
        self._reads_cards = reads_cards
        self._has_real_scanner = has_real_scanner

    @property
    def tale(self) -> OpenTale | None:
        return self.shelf.tale

    @property
    def mood(self) -> Mood:
        return self.dimmer.shade(self.tale.view.mood) if self.tale else self.dimmer.lamp.mood

    def screen(self) -> Screen:
        if screen := self.mode.screen():
            return screen
        if tale := self.tale:
            moment, moves = f"{tale.id} {tale.view.moment}", (*tale.view.moves, *IN_ANY_TALE)
            return Screen(mode="tale", moment=moment, asks=tale.view.asks, moves=moves)
        return self.dimmer.lamp.screen(self._shelved(), self.dimmer.minutes_left, self._reads_cards)

    def load(self) -> None:
        """Take up the settings and the open tale, as they are stored."""
        self.dimmer.load()
        self.sound.load()
        self.shelf.reopen()

    def recap(self) -> Beat:
        """Where things stand."""
        return self.shelf.recap() if self.tale else Beat(self.screen().asks)

    def gesture(self, gesture: Gesture | Chord, tag: str | None = None) -> Result:
        """`tag` is the control card that stood in for a button, if one did."""
        if gesture is Chord.POWER_OFF:
            return self._power_off()
        if self.mode.is_muted:
            return []
        if isinstance(gesture, Chord):
            return Command(CHORD_VERBS[gesture])
        screen = self.screen()
        move = next((move for move in (*screen.moves, AGAIN) if move.gesture == gesture), None)
        if not move:
            raise Refusal(f"That button does nothing just now. {screen.asks}")
        if move.questions:
            return self.open_menu(menu.ask(move.command, move.questions))
        return replace(parse(move.command), tag=tag)

    def lay(self, laid: LaidCard) -> Result:
        if laid.crowded:
            raise Refusal("One card at a time, please. Lift them both, and lay just the new one.")
        if step := self.mode.take(laid):
            return self.enter(*step)
        if not (card := cards.card_on(laid.tag, self.store)):
            raise cards.UnknownTag(laid.tag)
        if card.code == cards.PAIRING_CODE:
            return Command("pair")
        if control := cards.CONTROLS.get(card.code):
            return self.gesture(control, laid.tag)
        if not self.tale:
            raise Refusal(f"That is the {card.name}, but no tale is open. {self.screen().asks}")
        return Command("card", (card.code,), tag=laid.tag)

    def enter(self, following: Mode | str, beats: list[Beat]) -> Result:
        """Take a mode's step."""
        if isinstance(following, str):
            return parse(following)
        self.mode = following
        return [*beats, Beat(self.screen().asks)] if following is PLAY else beats

    def open_menu(self, asked: menu.Menu | str) -> Result:
        return self.enter(asked, [] if isinstance(asked, str) else [Beat(asked.screen().asks)])

    def setup_questions(self, game: str) -> tuple[Question, ...]:
        with self.store.long_job():  # there may be hundreds of scenarios to read
            asked = load_game(game).setup(self.shelf.own_files())
        questions = (*self.shelf.avoided.flagged(asked), *titles.QUESTIONS)
        return questions if self._has_real_scanner else tuple(map(_for_no_scanner, questions))

    def _power_off(self) -> list[Beat]:
        self.on_power_off()
        self.store.check_saved()
        return [Beat("Everything is saved. Good night.", Cue.DAY_END)]

    def _shelved(self) -> Listing | None:
        try:
            return self.store.latest_unfinished()
        except StoreError:
            return None  # the lamp must light, whatever has become of the disk


def _no_page() -> str:
    raise Refusal("This box serves no page, so no phone can pair with it.")


def _for_no_scanner(question: Question) -> Question:
    usable = [n for n, choice in enumerate(question.choices) if not choice.needs_scanner]
    is_fine = not usable or question.default in usable
    return question if is_fine else msgspec.structs.replace(question, default=usable[0])
