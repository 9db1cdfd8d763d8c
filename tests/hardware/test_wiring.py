"""Holds docs/building.md to the example configs, the settings, the diagram and the Pi's header."""

import re
import tomllib
from itertools import pairwise
from pathlib import Path

import msgspec
import pytest
import yaml
from gpiozero.pins.mock import MockFactory

from hardware.buttons.settings import ButtonsSettings
from hardware.candles.settings import CandlesSettings
from hardware.counters.settings import CountersSettings
from hardware.scanners.settings import ScannerSettings

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/building.md").read_text(encoding="utf-8")
DIAGRAM = yaml.safe_load((ROOT / "docs/wiring/reference.yml").read_text(encoding="utf-8"))
TABLES = {
    "scanner": ScannerSettings,
    "buttons": ButtonsSettings,
    "candles": CandlesSettings,
    "counters": CountersSettings,
}
each_build = pytest.mark.parametrize("build", ["Reference", "Cheapest"])


def rows(heading):
    """The cells of the first table under a heading."""
    table = re.search(rf"# {re.escape(heading)}\n.*?\|---\|\n(.*?)\n\n", PAGE, re.DOTALL)[1]
    return [[cell.strip(" `*") for cell in row.split("|")[1:-1]] for row in table.splitlines()]


def example(build):
    text = (ROOT / f"eerie_box/examples/{build.lower()}.toml").read_text(encoding="utf-8")
    tables = tomllib.loads(text)
    return {name: msgspec.convert(tables[name], TABLES[name]) for name in TABLES if name in tables}


def drawn_wires():
    """Each wire's two ends, as (part, pin)."""
    for chain in DIAGRAM["connections"]:
        ends = [[(part, pin) for part, pins in link.items() for pin in pins] for link in chain[::2]]
        for near, far in pairwise(ends):
            yield from zip(near, far, strict=True)


@each_build
def test_the_pin_table_lists_just_the_pins_that_the_config_claims(build):
    claimed = {
        (f"{name}.{claim.key}", claim.resource)
        for name, settings in example(build).items()
        for claim in settings.claims()
        if claim.resource.startswith("GPIO")
    }
    listed = {(key, signal) for _, _, signal, *_, key in rows(f"{build} pins") if "GPIO" in signal}
    assert listed == claimed


@each_build
@pytest.mark.parametrize("revision", ["902120", "c03111", "c04170"], ids=["Zero 2 W", "4", "5"])
def test_header_pins_are_where_the_pi_has_them(build, revision):
    header = MockFactory(revision).board_info.headers["J8"]
    for _, _, signal, number, *_ in rows(f"{build} pins"):
        assert header.pins[int(number)].name == signal


@each_build
def test_every_wire_has_a_pin_of_its_own_or_a_hole_in_the_breadboard(build):
    wires = [(number, through) for _, _, _, number, through, _ in rows(f"{build} pins")]
    pins, joined = zip(*set(wires), strict=True)
    splitters = list(filter(None, joined))
    assert len(pins) == len(set(pins)), "two wires on one header pin"
    assert len(splitters) == len(set(splitters)), "two header pins in one row"
    for wire in wires:
        assert wires.count(wire) <= (4 if wire[1] else 1), wire
    (breadboard,) = (part for part in rows("Shopping list") if "breadboard" in part[1])
    assert breadboard[{"Reference": 3, "Cheapest": 4}[build]]


def test_every_step_ends_in_a_check():
    steps = re.findall(r"^### \d\. (.*?)\n\n(?=#)", PAGE, re.DOTALL | re.MULTILINE)
    assert len(steps) == 8
    assert all(step.splitlines()[-1].startswith("**Check:** `eerie-box doctor") for step in steps)


@each_build
def test_the_examples_spell_out_the_defaults(build):
    for name, settings in example(build).items():
        if name != "scanner":
            assert settings.claims() == type(settings)().claims()


def test_the_usb_build_needs_no_pins():
    assert [settings.claims() for settings in example("usb-only").values()] == [[]]


def test_the_diagram_joins_what_the_pin_table_does():
    pi = DIAGRAM["connectors"]["Pi"]
    signals = dict(zip(pi["pins"], pi["pinlabels"], strict=True))
    reaches = {("Pi", number): number for number in signals}
    for near, far in drawn_wires():
        if near in reaches:
            reaches[far] = reaches[near]
    through = {far: near[1] for near, far in drawn_wires() if near[0] == "Breadboard"}
    drawn = [
        [*end, signals[n], str(n), through.get(end, "")]
        for end, n in reaches.items()
        if end[0] not in ("Pi", "Breadboard")
    ]
    assert sorted(drawn) == sorted(row[:5] for row in rows("Reference pins"))


def test_the_diagram_has_the_configs_addresses_and_channels():
    parts = example("Reference")
    for name, address in [
        ("PCA9685", parts["candles"].address),
        ("Left counter", parts["counters"].left),
        ("Right counter", parts["counters"].right),
    ]:
        assert DIAGRAM["connectors"][name]["type"].endswith(f"address {address:#x}")
    outputs = [near[1] for near, far in drawn_wires() if far[0] == "Candles"]
    assert outputs == [f"{pin}{n}" for n in parts["candles"].channels for pin in ("PWM", "GND")]


def test_the_picture_was_drawn_from_this_source():
    picture = (ROOT / "docs/wiring/reference.svg").read_text(encoding="utf-8")
    labels = [text.strip() for text in re.findall(r">([^<>]+:[^<>]+)</text>", picture)]
    ends = [tuple(label.split(":")[:2]) for label in labels]
    in_source = [tuple((part, str(pin)) for part, pin in wire) for wire in drawn_wires()]
    assert sorted(zip(ends[::2], ends[1::2], strict=True)) == sorted(in_source)


def test_the_prices_add_up():
    *parts, totals = rows("Shopping list")
    for build in (3, 4, 5):
        assert sum(int(part[2]) for part in parts if part[build]) == int(totals[build])
