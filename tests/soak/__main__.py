"""`make soak`: two months of bad luck, side by side.

One box is killed every night. The other is never restarted, since a kill would hide a leak.
"""

import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click

from tests.soak.misfortunes import KILLS, MISHAPS
from tests.soak.month import live_through

BOXES = {"killed": (KILLS * 2 + MISHAPS, 3), "long-lived": (MISHAPS, 2)}
"""What can befall each, and how many times a night."""


@click.command(help=__doc__)
@click.option("--seed", default=1)
@click.option("--nights", default=30, type=click.IntRange(3))
def main(seed, nights):
    began = time.monotonic()
    with ProcessPoolExecutor(len(BOXES)) as pool:
        killed, long_lived = months = list(pool.map(partial(run, seed, nights), BOXES))
    click.echo(f"\n\n{nights} nights, seed {seed}, in {time.monotonic() - began:.0f} s\n")

    figures = [figures_of(month) for month in months]
    row("", *BOXES)
    for label in figures[0] | figures[1]:
        row(label, *(f"{column.get(label, 0):,}" for column in figures))
    click.echo()
    row("long-lived, after night", "resident kB", "blocks", "threads", "descriptors")
    for night in sorted({0, long_lived.warmed_up, 2 * nights // 3, nights - 1}):
        row(str(night + 1), *(f"{figure:,}" for figure in long_lived.dawns[night]))

    killed.check_log()
    long_lived.check_log()
    long_lived.check_flat()
    click.echo("\nNothing was lost, no card was played twice, and nothing grew.")


def run(seed, nights, box):
    with tempfile.TemporaryDirectory(prefix="soak-") as folder:
        return live_through(
            Path(folder), seed, nights, *BOXES[box], at_dawn=lambda: click.echo(".", nl=False)
        )


def figures_of(month):
    verbs = Counter(move.verb for move in month.ledger.moves)
    return {
        "tales": verbs["begin"],
        "moves": verbs.total(),
        "  cards": verbs["card"],
        "  undos": verbs["undo"],
        "words": sum(len(line.split()) for _, line in month.ledger.lines),
        **dict(sorted(month.misfortunes.items())),
        **dict(sorted(month.tally.items())),
        "log lines": len(month.log),
    }


def row(label, *cells):
    click.echo(f"{label:42}" + "".join(f"{cell:>12}" for cell in cells))


if __name__ == "__main__":
    main()
