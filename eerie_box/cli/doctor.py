"""`eerie-box doctor`: what a maker runs after wiring."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from eerie_box.cli.options import config_option, data_option, user_errors
from eerie_box.cli.output import OUTPUT_FILE, STANDARD_OUTPUT, deliver


@click.command("doctor")
@config_option
@data_option
@click.option("--no-questions", is_flag=True, help="Only report. Ask nothing, and let play go on.")
@click.option(
    "--only",
    multiple=True,
    metavar="NAME",
    help="Try just this part, such as speaker, scanner, buttons, candles or counters.",
)
@click.option(
    "--report",
    "report_file",
    type=OUTPUT_FILE,
    metavar="FILE",
    help="Measure the parts too, and write a report that is safe to share.",
)
@click.option(
    "--write-config",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write a new config for what is plugged in, and check nothing.",
)
def doctor(
    config_file: Path | None,
    data: Path,
    no_questions: bool,
    only: tuple[str, ...],
    report_file: Path | None,
    write_config: Path | None,
) -> None:
    """Find the parts, try each, and say how to fix any that fail.

    It works while the service is running, and leaves the open tale as it is. The exit status is 1
    if anything needs putting right.
    """
    from eerie_box.doctor import main
    from eerie_box.doctor.report import report
    from eerie_box.doctor.terminal import Terminal

    if write_config and (only or report_file):
        raise click.UsageError("--write-config checks nothing, so it takes no --only or --report.")
    if report_file:
        report_file = _checked(report_file, config_file)
    terminal = Terminal()
    questions = not no_questions and _is_attended()
    with user_errors(), _without_warnings():
        if write_config:
            main.write_config(write_config, data, questions, terminal)
        else:
            names = [name.strip().casefold() for name in only]
            seen = main.check(
                config_file,
                data,
                terminal,
                questions=questions,
                only=names,
                measure=bool(report_file),
            )
            if report_file:
                deliver([report(seen).encode()], report_file)
                terminal.say(f"Wrote {report_file}, which has no writing, name or password in it.")
    sys.exit(1 if terminal.failed else 0)


def _checked(report_file: Path, config_file: Path | None) -> Path:
    """Before any question is asked, and before lgpio can change the working directory."""
    file = report_file.resolve()
    if report_file == STANDARD_OUTPUT:
        problem = "what doctor prints is not safe to share, so name a file."
    elif file == config_file or file.suffix.lower().startswith((".toml", ".db")):
        problem = f"{report_file} is named like a config or tales. Try report.txt."
    elif not os.access(file.parent, os.W_OK):
        problem = f"{file.parent} is not a folder that you can write in."
    else:
        return file
    raise click.BadParameter(problem, param_hint="--report")


@contextmanager
def _without_warnings() -> Iterator[None]:
    """A box started for the purpose would log each fault in the middle of the report on it."""
    log = logging.getLogger("eerie_box")
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        yield
    finally:
        log.setLevel(level)


def _is_attended() -> bool:
    return sys.stdin.isatty()
