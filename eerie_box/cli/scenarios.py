"""`eerie-box scenarios`: the shipped scenarios, and help with writing your own."""

import re
from pathlib import Path

import click

from eerie_box.cli.options import ListingGroup, data_option
from eerie_box.games.english_eerie.library import (
    EXAMPLE,
    SHIPPED,
    all_scenarios,
    id_for,
    scenario_id,
    shipped_file,
)
from eerie_box.games.english_eerie.scenario_file import (
    LARGEST_FILE,
    LARGEST_IMPORT,
    ScenarioError,
    parse,
    read_scenario,
)
from eerie_box.games.english_eerie.scenario_format import LONGEST_LABEL, checked
from eerie_box.games.view import as_sentence
from eerie_box.store.own_files import FOLDER, read_own_files
from eerie_box.store.scenarios import import_scenarios, own_scenarios
from eerie_box.system.text import terminal_safe


@click.group(cls=ListingGroup)
def scenarios() -> None:
    """List, write, import and check scenarios for English Eerie."""


@scenarios.command("list")
@data_option
def list_scenarios(data: Path) -> None:
    """Show every scenario that can be played."""
    own = read_own_files(data)
    playable = all_scenarios(own)
    sound = {row["name"] for row in own_scenarios(data) if row["title"]}
    width = max(map(len, playable))
    for name, scenario in playable.items():
        yours = "(your own)" if name in sound else ""
        words = filter(None, (as_sentence(scenario.title), scenario.setting, yours))
        click.echo(terminal_safe(f"{name:{width}}  {' '.join(words)}"))
        if scenario.content_notes:
            click.echo(f"{'':{width}}  Content notes: {', '.join(scenario.content_notes)}")
    for file_name, content in own.items():
        try:
            read_scenario(file_name, content)
        except ScenarioError as error:
            click.echo(terminal_safe(f"Left out: {error}"), err=True)


@scenarios.command()
@click.argument("title", nargs=-1, required=True)
@data_option
def new(title: tuple[str, ...], data: Path) -> None:
    """Start a scenario from the commented example, and print where it is."""
    wording = re.sub(r"(?i)\.toml$", "", " ".join(" ".join(title).split()))
    if not (
        len(wording) <= LONGEST_LABEL and wording.isprintable() and re.search(r"[^\W_]", wording)
    ):
        raise click.ClickException(f"A title takes 1 to {LONGEST_LABEL} characters, with a letter.")
    name = id_for(wording)
    file = data / FOLDER / f"{name}.toml"
    if name in SHIPPED or name in map(scenario_id, read_own_files(data)):
        raise click.ClickException(f"There is already a scenario {name}. Choose another title.")
    quoted = wording.replace("\\", "\\\\").replace('"', '\\"')
    example = shipped_file(EXAMPLE).decode()
    template = re.sub("(?m)^title = .*", lambda _: f'title = "{quoted}"', example)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("x", encoding="utf-8") as stream:
            stream.write(template)
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None
    click.echo(file)


@scenarios.command("import")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--language", default="", metavar="CODE", help="What they are in. By default, es.")
@click.option("--replace", is_flag=True, help="Overwrite your versions of them, where they differ.")
@data_option
def import_(files: tuple[Path, ...], language: str, replace: bool, data: Path) -> None:
    """Make scenarios of your own from the JSON files of Cuentos de ánimas."""
    faults = []
    for file in files:
        try:
            content = _read(file, LARGEST_IMPORT)
            report = import_scenarios(data, file.name, content, language, replace)
        except ScenarioError as error:
            faults.append(str(error))
            continue
        ready = [f"{name}: {title} is ready to play." for name, title in report.ready.items()]
        for line in ready + report.left_out:
            click.echo(terminal_safe(line))
        faults += report.problems
        faults += (
            f"“{title}” differs from your version, which is kept. To overwrite it, add --replace."
            for title in report.changed
        )
    for fault in faults:
        click.echo(terminal_safe(fault), err=True)
    if faults:
        raise SystemExit(1)


@scenarios.command()
@click.argument("files", nargs=-1, type=click.Path(path_type=Path))
@data_option
def check(files: tuple[Path, ...], data: Path) -> None:
    """Check scenarios, by file or by id. By default, all of your own."""
    folder = data / FOLDER
    own = sorted(f for f in folder.glob("[!.]*") if f.name.lower().endswith((".toml", ".toml.txt")))
    by_id = {scenario_id(file.name): file for file in own}
    chosen = [file if file.exists() else by_id.get(scenario_id(str(file)), file) for file in files]
    if not (chosen or own):
        click.echo(f"There are no scenarios in {folder}. Start one with: eerie-box scenarios new")
    faults = 0
    for file in chosen or own:
        try:
            verdict = _verdict(file)
            if file in own and (twin := by_id[scenario_id(file.name)]) != file:
                raise ScenarioError(f"{file.name} has the same id as {twin.name}. Rename one.")
            click.echo(terminal_safe(verdict))
        except ScenarioError as error:
            for line in error.args:
                click.echo(terminal_safe(line), err=True)
            faults += 1
    if faults:
        raise SystemExit(1)


def _verdict(file: Path) -> str:
    tidy, faults = checked(parse(file.name, _read(file, LARGEST_FILE)))
    if faults:
        raise ScenarioError(*(f"{file.name}: {fault}" for fault in faults))
    if file.suffix.lower() != ".toml":  # Notepad adds .txt, and Windows then hides it
        raise ScenarioError(f"{file.name} will be passed over. Rename it to end in .toml.")
    return f"{file.name}: {tidy['title']} is ready to play."


def _read(file: Path, limit: int) -> bytes:
    """Enough to see whether it is past the limit."""
    try:
        with file.open("rb") as stream:
            return stream.read(limit + 1)
    except OSError as error:
        raise ScenarioError(f"Cannot read {file}: {error.strerror}.") from None
