"""The player at a terminal: commands with history and editing, and room to write."""

import io
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from functools import partial
from typing import NamedTuple, TypeVar

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.patch_stdout import patch_stdout
from prompt_toolkit.shortcuts import CompleteStyle

from eerie_box.cli.transcript import wrapped
from eerie_box.errors import Refusal, StoreError
from eerie_box.games.view import Gesture
from eerie_box.service.control import read_lines
from eerie_box.service.service import Service
from eerie_box.store.reading import journal_of
from eerie_box.system.text import terminal_safe
from eerie_box.table.shelf import Shelf
from eerie_box.table.table import Table

T = TypeVar("T")

HELP = """\
write alone opens this scene's entry, for as many paragraphs as you like.
read shows your latest entry, and read all the whole tale's.
The up arrow brings back a line, Ctrl+R looks for one, and Tab finishes a command.
"""
HOW_TO_WRITE = "Enter starts a new line, and saves. Ctrl+D when you have done."
LONGEST_GOODBYE = 2.0


class Suggestions(NamedTuple):
    """What could be typed next."""

    hints: str
    commands: list[str]


class Draft:
    """The entry of the open tale's latest scene, as it is being written. For the table's thread."""

    def __init__(self, shelf: Shelf) -> None:
        tale = shelf.open_tale()
        self.scene = tale.view.scenes[-1]
        self.text = shelf.entry(tale.id, self.scene.key).text
        self._save = partial(shelf.save_entry, tale.id, self.scene.key, is_new=True)

    def keep(self, text: str) -> str:
        """Gives the reason if it could not be saved."""
        text = text.rstrip("\n").encode(errors="replace").decode()
        try:
            self._save(self.text, text)
        except (Refusal, StoreError) as error:
            return str(error)
        self.text = text
        return ""


class Prompt:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._commands: PromptSession[str] = PromptSession(
            "> ", complete_style=CompleteStyle.READLINE_LIKE, enable_history_search=True
        )
        self._page: PromptSession[str] = PromptSession(multiline=True, key_bindings=_finish_keys())
        self._page.default_buffer.on_text_insert += self._keep_finished_lines
        self._draft: Draft | None = None
        self._prompting = threading.Lock()

    def lines(self) -> Iterator[str]:
        """The commands that are for the box, until Ctrl+C or Ctrl+D."""
        with suppress(EOFError, KeyboardInterrupt):
            while True:
                suggested = self._on_table(partial(_suggestions, self._service.table))
                click.secho(terminal_safe(suggested.hints), dim=True)
                words = [*suggested.commands, "write", "read", "read all", "undo", "help", "quit"]
                self._commands.completer = WordCompleter(words, ignore_case=True, sentence=True)
                for line in _commands_in(self._ask(self._commands)):
                    try:
                        yield from self._sort(line)
                    except (Refusal, StoreError) as error:
                        _complain(str(error))

    def close(self) -> None:
        """Once the table has stopped: keep what was being written, and give the terminal back."""
        if self._draft:
            _complain(self._draft.keep(self._page.default_buffer.text))
        for app in (self._commands.app, self._page.app):
            if loop := app.loop:
                with suppress(RuntimeError):  # it has just ended by itself
                    loop.call_soon_threadsafe(partial(app.exit, exception=EOFError))
        self._prompting.acquire(timeout=LONGEST_GOODBYE)

    def _sort(self, line: str) -> Iterator[str]:
        match line.lower().split():
            case ["write"]:
                self._write()
            case ["read"]:
                self._read(slice(-1, None))
            case ["read", "all"]:
                self._read(slice(None))
            case ["read", *_]:
                raise Refusal("Say: read, or read all")
            case ["help"]:
                yield line
                click.echo(HELP)
            case _:
                yield line

    def _write(self) -> None:
        draft = self._on_table(partial(Draft, self._service.shelf))
        click.secho(wrapped(f"{draft.scene.title}. {draft.scene.question}"), bold=True)
        click.secho(HOW_TO_WRITE, dim=True)
        text, refused = draft.text and f"{draft.text}\n\n", None
        self._page.default_buffer.reset(Document(text))
        self._draft = draft
        while True:
            text = self._ask(self._page, text)
            why_not = self._on_table(partial(draft.keep, text))
            if not why_not or text == refused:
                break
            _complain(f"{why_not} Try again, or copy your words and press Ctrl+D to go on.")
            refused = text
        self._draft = None
        if why_not:
            raise Refusal(why_not)
        click.echo("Written.\n" if draft.text else "")

    def _keep_finished_lines(self, buffer: Buffer) -> None:
        """A failure is reported when the entry is closed."""
        if self._draft and buffer.document.char_before_cursor == "\n":
            self._service.inbox.post(partial(self._draft.keep, buffer.text))

    def _read(self, which: slice) -> None:
        store, shelf = self._service.store, self._service.shelf
        journal = self._on_table(lambda: journal_of(store, shelf.open_tale().id))
        if not (pages := [page for page in journal.pages if page.writing or page.photos]):
            raise Refusal("Nothing is written yet. Say: write")
        for page in pages[which]:
            heading = dict.fromkeys(filter(None, [page.scene.chapter, page.scene.title]))
            click.secho(wrapped(": ".join(heading)), bold=True)
            if page.writing:
                click.echo(wrapped(page.writing))
            if count := len(page.photos):
                click.secho(f"[{count} photograph{'s' * (count > 1)}]", dim=True)
            click.echo()

    def _ask(self, session: PromptSession[str], text: str = "") -> str:
        # Whatever a card or a button has the box say meanwhile goes above the prompt.
        with self._prompting, patch_stdout(raw=True) if sys.stdout.isatty() else nullcontext():
            return session.prompt(default=text, handle_sigint=False)

    def _on_table(self, job: Callable[[], T]) -> T:
        return self._service.inbox.ask(job).result()


def _finish_keys() -> KeyBindings:
    keys = KeyBindings()

    @keys.add("c-d")
    @keys.add("c-c")
    def finish(event: KeyPressEvent) -> None:
        event.current_buffer.validate_and_handle()

    return keys


def _commands_in(typed: str) -> list[str]:
    """Lines pasted after `write` are all writing. Any others are a command each."""
    if typed.lower().split(maxsplit=1)[:1] == ["write"]:
        return [typed]
    return list(read_lines(io.StringIO(typed)))


def _complain(why: str) -> None:
    if why:
        click.secho(wrapped(why) + "\n", fg="red")


def _suggestions(table: Table) -> Suggestions:
    screen = table.screen()
    if screen.mode == "tale":
        moves = [move for move in screen.moves if move.command]  # the rest only open a menu
        hints = dict.fromkeys(move.command + " …" * bool(move.questions) for move in moves)
        commands = dict.fromkeys(move.command for move in moves)
        return Suggestions("  " + "  |  ".join([*hints, "write", "read"]), list(commands))
    labels = {_typed(move.gesture): move.label for move in screen.moves if move.gesture}
    return Suggestions(
        "\n".join(f"  {typed:15}{label}" for typed, label in labels.items()), list(labels)
    )


def _typed(gesture: Gesture) -> str:
    return gesture.replace("-", " ") if "-" in gesture else f"press {gesture}"
