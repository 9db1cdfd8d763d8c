"""Guided enrolment: the box asks for each card of a deck in turn, and learns its tag."""

from collections import deque
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from eerie_box.errors import Refusal
from eerie_box.games import GAMES, game_names, load_game
from eerie_box.games.commands import Command, keyword
from eerie_box.games.game import Deck
from eerie_box.games.playing_cards import JOKERS
from eerie_box.games.view import Beat, Cue, Gesture, Move
from eerie_box.store.records import Records
from eerie_box.table import cards
from eerie_box.table.modes import PLAY, Mode, Screen, Step
from eerie_box.table.presence import LaidCard
from hardware.tags import LABEL_PREFIX, is_random_uid

STEPS = ("confirm", "skip", "redo", "finish")
MOVES = (
    Move("Confirm", "enrol confirm", Gesture.D10),
    Move("Skip this card", "enrol skip", Gesture.RESOLVE),
    Move("Redo the last", "enrol redo", Gesture.SPIRIT),
    Move("Finish", "enrol finish", Gesture.BACK),
)


def decks() -> dict[str, Deck]:
    """Everything that can be enrolled, by the word that `enrol` takes."""
    of_games = {name: deck for name in game_names() if (deck := load_game(name).deck)}
    return of_games | {"controls": Deck("the control cards", tuple(cards.CONTROLS))}


def asking_for(card: cards.Card) -> str:
    return f"Lay the {card.name}{', or skip it' if card.code in JOKERS else ''}."


class Done(NamedTuple):
    """A card that has had its turn. A skipped one has no tag."""

    tag: str | None = None
    is_new: bool = False


@dataclass(frozen=True)
class Enrolment(Mode):
    verb = "enrol"
    wants_second_read = True

    records: Records
    deck: Deck
    done: tuple[Done, ...] = ()
    heard: str | None = None
    """A tag read only once. Noise can pass a checksum, so it needs a second read or a nod."""
    reads_text: bool = False
    """The scanner sends text, and so need not be an NFC reader."""
    taken_for_phones: deque[str] = field(default_factory=lambda: deque(maxlen=8), compare=False)
    """A phone never gives the same ID again, so one of these that comes back is a tag."""

    @classmethod
    def start(cls, command: Command, records: Records, reads_text: bool) -> Step:
        known = decks()
        command.expect(f"enrol [{'|'.join(known)}]", 0, 1)
        deck = known[keyword(command.words[0], "The deck", known) if command.words else GAMES[0]]
        enrolment = cls(records, deck, reads_text=reads_text)
        return enrolment, [Beat(f"Enrolling {deck.title}."), Beat(enrolment.screen().asks)]

    @property
    def wanted(self) -> cards.Card:
        return cards.card_called(self.deck.cards[len(self.done)])

    @property
    def enrolled(self) -> int:
        return sum(1 for done in self.done if done.tag)

    @property
    def size(self) -> int:
        return len(self.deck.cards) - self.deck.spare

    @property
    def progress(self) -> str:
        title = self.deck.title
        return f"{title[:1].upper()}{title[1:]}: {self.enrolled} of {self.size} enrolled"

    def screen(self) -> Screen:
        name = self.wanted.name
        return Screen(
            mode="enrolling",
            moment=f"enrolling {len(self.done)}",
            asks=f"Is that the {name}? Press the d10, or lay it again."
            if self.heard
            else asking_for(self.wanted),
            moves=MOVES,
            digits=("YES?" if self.heard else f"En{self.enrolled + 1:2}", self.wanted.face),
            progress=self.progress,
        )

    def take(self, card: LaidCard) -> Step | None:
        tag = card.tag
        owner = cards.card_on(tag, self.records)
        # Control cards still stand in for buttons, unless they are what is being enrolled.
        is_label, wants_control = tag.startswith(LABEL_PREFIX), self.wanted.code in cards.CONTROLS
        if owner and owner.code in cards.CONTROLS and (is_label or not wants_control):
            return None
        if any(done.tag == tag for done in self.done):
            name = owner.name if owner else "last card"
            raise Refusal(f"That tag already belongs to the {name}. Lay another.")
        if self.reads_text and is_random_uid(tag) and not self._is_lasting(tag):
            self.taken_for_phones.append(tag)
            raise Refusal(f"{cards.PHONE} If it is a tag, lift it and lay it again.")
        if card.read_twice or tag == self.heard:
            return self._bind(tag)
        cards.check_enrollable(tag, self.wanted, self.records, self._is_lasting(tag))
        unsure = replace(self, heard=tag)
        return unsure, [Beat(unsure.screen().asks)]

    def step(self, command: Command) -> Step:
        command.expect("enrol " + "|".join(STEPS), 1, 1)
        if (word := command.words[0].lower()) not in STEPS and word in decks():
            return self._carry_on(decks()[word])
        match keyword(command.words[0], "While enrolling, the step", STEPS):
            case "confirm" if self.heard:
                return self._bind(self.heard)
            case "confirm":
                raise Refusal(f"There is nothing to confirm. Lay the {self.wanted.name}.")
            case "skip":
                return self._go_on((*self.done, Done()), Beat("Skipped."))
            case "redo" if self.done:
                last = self.done[-1]
                if last.tag and last.is_new:
                    self.records.unbind(last.tag)
                return self._go_on(self.done[:-1])
            case "redo":
                raise Refusal("This is the first card.")
        return PLAY, [self._tally()]

    def _carry_on(self, asked_for: Deck) -> Step:
        """Someone has asked to enrol a deck, not knowing that one is under way."""
        if asked_for != self.deck:
            raise Refusal(f"{self.progress} so far. Finish that before you enrol another deck.")
        return self, [Beat(f"{self.progress}."), Beat(self.screen().asks)]

    def _is_lasting(self, tag: str) -> bool:
        return cards.is_printed_number(tag, self.reads_text) or tag in self.taken_for_phones

    def _bind(self, tag: str) -> Step:
        is_new = cards.bind(tag, self.wanted, self.records, self._is_lasting(tag))
        beats = [Beat("Enrolled.", Cue.CARD)]
        caution = cards.caution(tag, self.reads_text)
        if caution and not any(cards.caution(d.tag or "", self.reads_text) for d in self.done):
            beats.append(Beat(caution))
        return self._go_on((*self.done, Done(tag, is_new)), *beats)

    def _go_on(self, done: tuple[Done, ...], *beats: Beat) -> Step:
        following = replace(self, done=done, heard=None)
        if len(done) == len(self.deck.cards) or following.enrolled == self.size:
            return PLAY, [*beats, following._tally()]
        return following, [*beats, Beat(following.screen().asks)]

    def _tally(self) -> Beat:
        count = "1 card is" if self.enrolled == 1 else f"{self.enrolled} cards are"
        return Beat(f"{count} enrolled.", Cue.SUCCESS)
