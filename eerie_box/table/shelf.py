"""The open tale and the shelved ones. Nothing here moves on until the move is on disk."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any

from eerie_box.errors import Refusal, StoreError
from eerie_box.games import GAMES, game_names, load_game
from eerie_box.games.commands import Command, keyword
from eerie_box.games.game import AnyGame, Fact, OwnFiles
from eerie_box.games.history import History
from eerie_box.games.sentences import joined
from eerie_box.games.view import Beat, Cue, View, as_sentence
from eerie_box.journal.merging import merge
from eerie_box.journal.model import Entry, Photo
from eerie_box.store.failures import store_errors
from eerie_box.store.opening import Store
from eerie_box.store.own_files import read_own_files
from eerie_box.store.records import Listing, SavedMove
from eerie_box.table import recaps, titles
from eerie_box.table.avoiding import Avoided

LONGEST_ENTRY = 50_000


@dataclass(frozen=True)
class OpenTale:
    id: int
    game_name: str
    history: History
    moves: int
    """How many are stored, which is also the number of the next."""
    view: View
    identity: str
    own_title: str

    @property
    def game(self) -> AnyGame:
        return self.history.game

    def summary(self) -> dict[str, Any]:
        return {"game": self.game_name, **self.game.summary(self.history.state)}


class Shelf:
    def __init__(self, store: Store, dice: Random) -> None:
        self.tale: OpenTale | None = None
        self.is_private: Callable[[], bool] = lambda: False
        """Whether recaps must leave out the player's own words."""
        self.forget_speech: Callable[[], None] = lambda: None
        self.avoided = Avoided(store)
        self._store = store
        self._dice = dice

    def own_files(self) -> OwnFiles:
        return read_own_files(self._store.data)

    def reopen(self) -> None:
        """Take up the tale that the store says is open."""
        self.tale = None
        if (tale := self._store.open_tale()) is not None:
            self.tale = self._load(self._store.tale(tale))

    def maintain(self, now: float) -> str:
        """Do the store's upkeep. Gives news for the player if the tales had to be mended."""
        if news := self._store.maintain(now):
            try:
                self.reopen()
            except (StoreError, Refusal) as error:
                return f"{news} {error}"
        return news

    def last_tag(self) -> str | None:
        return self._store.last_tag(self.tale.id) if self.tale else None

    def begin(self, command: Command) -> list[Beat]:
        word = command.words[0] if command.words else ""
        # Games from other packages take a search to find.
        name = keyword(word, "The game", GAMES if word in GAMES else list(game_names()))
        game = load_game(name)
        title, author = titles.names_in(command.options)
        options = {key: text for key, text in command.options.items() if key not in titles.KEYS}
        command = Command("begin", command.words[1:], options, avoided=self.avoided.topics)
        opening = game.begin(command, self.own_files(), self._dice)
        opening = game.recall(opening, partial(self._earlier, name))
        history = History.begin(game, opening)
        view = game.view(history.state)
        beat = game.tell(history.state, opening)
        beat = Beat(titles.retold(beat.says, view, title), beat.cue, beat.dice)
        listing = self._store.tale(self._store.begin_tale(name, opening, view, title, author))
        self.tale = _opened(listing, history, 1, view)
        return [Beat(self.avoided.warning(view.topics)), beat, Beat(view.asks)]

    def play(self, command: Command) -> list[Beat]:
        tale = self.open_tale()
        command = replace(command, avoided=self.avoided.topics)
        events = self._decide(tale, command)
        history = tale.history.after(tale.moves, command.verb, events)
        beats = list(history.told())
        move = SavedMove(tale.moves, command.verb, events, tag=command.tag)
        view = self._save(tale, move, history)
        return beats if view.moment == tale.view.moment else [*beats, Beat(view.asks)]

    def undo(self, tag: str | None) -> list[Beat]:
        tale = self.open_tale()
        undone = tale.history.undoable()
        move = SavedMove(tale.moves, "undo", undoes=undone, tag=tag)
        # What is taken back may be a prompt of the player's own.
        said = "Undone." if self.is_private() else tale.history.undone(undone)
        view = self._save(tale, move, tale.history.without(undone))
        return [Beat(said), Beat(f"{view.brief or view.recap} {view.asks}")]

    def shelve(self) -> list[Beat]:
        title = self.open_tale().view.title
        self._store.set_open_tale(None)
        self.tale = None
        return [Beat(f"{title} is on the shelf.")]

    def resume(self, number: int | None) -> None:
        """By default, the latest. A false start is that only once the real tale has ended."""
        listing = self._store.tale(number)
        if number is None and listing.ended:
            (listing,) = self._store.tales(1)
        tale = self._load(listing)
        self._store.set_open_tale(tale.id)
        self.tale = tale

    def name(self, identity: str, given: Mapping[str, str]) -> list[Beat]:
        """Give any tale a new title or author, or both. A blank one is taken away."""
        tale = self._known_as(identity)
        names = titles.names_in({"title": tale.own_title, "author": tale.author, **given})
        self._store.name_tale(tale.id, *names)
        tale = self._store.tale(tale.id)
        if (held := self.tale) and held.id == tale.id:
            self.tale = _opened(tale, held.history, held.moves, held.game.view(held.history.state))
        by = tale.author and f", by {tale.author}"
        return [Beat(as_sentence(f"Tale {tale.id} is now {tale.title}{by}"))]

    def delete(self, identity: str) -> list[Beat]:
        listing = self._known_as(identity)
        if news := self._store.mend():
            self.reopen()
            raise Refusal(f"{news} Nothing was deleted. Look over your tales, and then try again.")
        self._store.check_saved()
        with store_errors("The tale was not deleted"):
            self.forget_speech()
        self._store.delete_tale(listing.id)
        if self.tale and self.tale.id == listing.id:
            self.tale = None
        return [Beat(f"Tale {listing.id} is deleted.")]

    def recap(self) -> Beat:
        view = self.open_tale().view
        return Beat(recaps.short(view, view.asks))

    def story(self) -> Beat:
        return Beat(recaps.in_full(self.open_tale().view, self.is_private()))

    def again(self) -> list[Beat]:
        view = self.open_tale().view
        scene = view.scenes[-1]
        direction = view.directions.get(scene.key, "")
        prose = scene.prose and as_sentence(scene.prose)
        said = joined(as_sentence(scene.title), direction, prose, scene.question)
        return [Beat(said, Cue.ACCEPTED), Beat(view.asks)]

    def add_line(self, line: str) -> None:
        """To the latest scene's entry."""
        tale = self.open_tale()
        scene = tale.view.scenes[-1].key
        base = self.entry(tale.id, scene).text
        self.save_entry(tale.id, scene, base, f"{base}\n{line}" if base else line)

    def entry(self, tale: int, scene: str) -> Entry:
        """What is written under a scene of any tale, even one since undone."""
        if entry := self._store.entries(tale).get(scene):
            return entry
        is_open = self.tale and self.tale.id == tale
        view = (self.open_tale() if is_open else self._load(self._store.tale(tale))).view
        return Entry(next((s.title for s in view.scenes if s.key == scene), scene), "")

    def save_entry(
        self, tale: int, scene: str, base: str, text: str, *, is_new: bool = False
    ) -> str:
        """Merge a text that was made from `base` into an entry. Gives what is kept."""
        entry = self.entry(tale, scene)
        kept = text if len(text) > LONGEST_ENTRY else merge(entry.text, base, text, is_new=is_new)
        if len(kept) > LONGEST_ENTRY:
            raise Refusal(f"That was not saved: an entry holds {LONGEST_ENTRY:,} characters.")
        if kept != entry.text:
            self._store.put_entry(tale, scene, entry._replace(text=kept))
        return kept

    def save_photos(
        self, tale: int, scene: str, photos: tuple[Photo, ...], files: Iterable[bytes] = ()
    ) -> None:
        """Give an entry these photographs and no others. `files` are any new JPEGs among them."""
        self._store.put_photos(tale, scene, self.entry(tale, scene)._replace(photos=photos), files)

    def _decide(self, tale: OpenTale, command: Command) -> tuple[Fact, ...]:
        state = tale.history.state
        if reopen := tale.game.reopens.get(command.verb):
            earlier = partial(self._earlier, tale.game_name)
            return (reopen(state, command, self.own_files(), earlier),)
        return tuple(tale.game.decide(state, command, self._dice))

    def _save(self, tale: OpenTale, move: SavedMove, history: History) -> View:
        view = tale.game.view(history.state)
        self._store.add_move(tale.id, move, view)
        view = titles.retitled(view, tale.own_title)
        self.tale = replace(tale, history=history, moves=tale.moves + 1, view=view)
        return view

    def _earlier(self, game: str, title: str | None = None) -> Iterator[Any]:
        return (history.state for history in self._store.earlier(game, title))

    def _load(self, listing: Listing) -> OpenTale:
        history, moves = self._store.replay(listing)
        return _opened(listing, history, moves, history.game.view(history.state))

    def _known_as(self, identity: str) -> Listing:
        if not (listing := self._store.tale_known_as(identity)):
            raise Refusal("That tale is not on this box.")
        return listing

    def open_tale(self) -> OpenTale:
        if not self.tale:
            raise Refusal("No tale is open. Begin one, or resume one from the shelf.")
        return self.tale


def _opened(tale: Listing, history: History, moves: int, view: View) -> OpenTale:
    view = titles.retitled(view, tale.own_title)
    return OpenTale(tale.id, tale.game, history, moves, view, tale.identity, tale.own_title)
