"""The manual says what the box does."""

import json
import re
from pathlib import Path

import msgspec
import pytest

from eerie_box.cli import COMMANDS
from eerie_box.config.loading import load_config
from eerie_box.games import GAMES, load_game
from eerie_box.games.dreamlands import odds as dreamlands
from eerie_box.games.dreamlands.telling import signed
from eerie_box.games.english_eerie.odds import survival
from eerie_box.games.silence import pools
from eerie_box.games.view import percent
from eerie_box.games.zener import odds as zener
from eerie_box.paper.printables.buttons import CONTROLS
from eerie_box.table.commands import verbs_of
from tests.support.evening import PARTY_GAMES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text()


def rows(name):
    lines = (line for line in page(name).splitlines() if line.startswith("|"))
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text()):
        target = path.parent / file if file else path
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), anchor


def test_the_buttons_match_the_printed_guide():
    for moment, controls in CONTROLS.items():
        cells = ("; ".join(filter(None, [tap, hold and f"hold: {hold}"])) for tap, hold in controls)
        assert [moment, *cells] in rows("playing.md")


def test_the_chances_are_the_computed_ones():
    for split in survival():
        chances = survival()[split], survival(shrewd=True)[split]
        assert [*map(str, split), *map(percent, chances)] in rows("playing.md")


def test_the_other_games_chances_are_the_computed_ones():
    for cards in range(1, 6):
        calm, stressed = (zener.chances(cards, 1, s, 4, zener.Tally()) for s in (False, True))
        chances = calm["failure"], calm["success"], calm["critical"], stressed["cataclysmic"]
        assert [str(cards), *map(percent, chances)] in rows("zener.md")
    for trait in range(4):
        chances = (pools.chance_above(trait, difficulty) for difficulty in (3, 5, 7, 9))
        assert [str(trait), *map(percent, chances)] in rows("silence.md")
    for bonus in range(-1, 3):
        chances = dreamlands.chances(bonus).values()
        assert [signed(bonus), *map(percent, chances)] in rows("dreamlands.md")


@pytest.mark.parametrize("game", GAMES[1:])
def test_a_games_page_has_an_opening_that_plays_and_all_its_commands(evening, game):
    text = page({"journal": "open-journal.md"}.get(game, f"{game}.md"))
    state = evening.play(*text.split("```")[1].strip().splitlines()).state
    assert state["last" if game in PARTY_GAMES else "roll"]
    commands = text.partition("## Commands")[2]
    assert [verb for verb in verbs_of(load_game(game)) if f"`{verb}" not in commands] == []


def test_every_command_is_listed():
    assert [name for name in COMMANDS if f"| `{name}" not in page("commands.md")] == []


def test_the_sample_config_loads(tmp_path):
    (tmp_path / "box.toml").write_text(page("config.md").split("```")[1].removeprefix("toml"))
    assert load_config(tmp_path / "box.toml").real_parts == ["scanner", "buttons"]


def test_the_sample_script_gives_the_sample_reply(evening):
    script = re.search(r"<<'END'\n#.*?\n(.*?)\nEND", page("commands.md"), re.DOTALL)[1]
    sample = json.loads(re.search(r"```json(.*?)```", page("commands.md"), re.DOTALL)[1])
    reply = json.loads(msgspec.json.encode(evening.play(*script.splitlines())))
    assert reply | {"says": ""} == sample | {"says": ""}
