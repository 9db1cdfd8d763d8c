"""`eerie-box cards`: list, enrol and unbind tags."""

import sys
import threading
from contextlib import suppress
from pathlib import Path

import click

from eerie_box.cli.options import ListingGroup, config_option, data_option, user_errors
from eerie_box.client import Remote, is_running, reach
from eerie_box.config.loading import load_config
from eerie_box.errors import Refusal, StoreError
from eerie_box.games.commands import spell
from eerie_box.store.reading import NothingStored, read_store
from eerie_box.table.cards import card_called
from eerie_box.table.replies import Fault

KEYS = {"": "confirm", "s": "skip", "r": "redo", "f": "finish"}


@click.group(cls=ListingGroup)
def cards() -> None:
    """List, enrol and unbind tagged cards."""


@cards.command("list")
@data_option
def list_cards(data: Path) -> None:
    """Show each enrolled card and its tags."""
    by_card: dict[str, list[str]] = {}
    with user_errors():
        with suppress(NothingStored), read_store(data) as records:
            for tag, card in records.tags().items():
                by_card.setdefault(card, []).append(tag)
        for card, tags in by_card.items():
            click.echo(f"{card:4} {card_called(card).name:18} {' '.join(tags)}")
    if not by_card:
        click.echo("No cards are enrolled. Run: eerie-box cards enrol")


@cards.command("bind")
@click.argument("tag")
@click.argument("card", nargs=-1, required=True)
@data_option
def bind(tag: str, card: tuple[str, ...], data: Path) -> None:
    """Enrol one TAG as a CARD, such as 5H, circle or hold-back."""
    _run(data, spell("bind", tag, *card))


@cards.command("unbind")
@click.argument("tag_or_card", nargs=-1, required=True)
@data_option
def unbind(tag_or_card: tuple[str, ...], data: Path) -> None:
    """Forget one tag, or every tag of a card."""
    _run(data, spell("unbind", *tag_or_card))


def _run(data: Path, line: str) -> None:
    with user_errors(), reach(data) as box:
        click.echo(_ask_or_refuse(box, line))


def _ask_or_refuse(box: Remote, line: str) -> str:
    reply = box.ask(" ".join(line.splitlines()))
    if reply.error:
        raise Refusal(reply.error)
    return reply.says


@cards.command("enrol")
@click.argument("deck", required=False)
@config_option
@data_option
def enrol(deck: str | None, config_file: Path | None, data: Path) -> None:
    """Enrol a DECK, card by card.

    It is english-eerie (the default), journal for all 52 cards and two jokers, zener or controls.
    """
    with user_errors():
        config = load_config(config_file)
        if not (config.scanner or is_running(data)):
            raise Refusal("Enrolling needs a scanner. Start the service, or give --config FILE.")
        with reach(data, config) as box:
            replies = box.watch()
            _ask_or_refuse(box, spell("enrol", *filter(None, [deck])))
            click.echo("Enter confirms a card. Type s to skip, r to redo the last, f to finish.\n")
            threading.Thread(target=_pass_on_keys, args=(box,), daemon=True).start()
            faults: set[Fault] = set()
            while reply := replies.receive():
                click.echo(reply.says)
                for fault in set(reply.faults) - faults:
                    faults.add(fault)
                    click.echo(f"{fault.part}: {fault.problem}. {fault.fix}.", err=True)
                if reply.mode != "enrolling":
                    break


def _pass_on_keys(box: Remote) -> None:
    with open(sys.stdin.fileno(), errors="replace", closefd=False) as keyboard:
        for line in keyboard:
            try:
                box.ask(spell("enrol", KEYS.get(line.strip().lower(), line.strip())))
            except StoreError:
                return
