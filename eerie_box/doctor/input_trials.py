"""Asks the maker for a card and for each button."""

from collections.abc import Mapping

from eerie_box.doctor.causes import SerialSettings
from eerie_box.doctor.findings import Finding
from eerie_box.doctor.machine import pin_name
from eerie_box.doctor.patient import Patient
from eerie_box.doctor.terminal import Terminal
from eerie_box.games.commands import listed
from eerie_box.table.cards import find_card
from hardware import tags
from hardware.ports import Button
from hardware.scanners.settings import (
    Em4100Settings,
    LinesSettings,
    Pn532Settings,
    WedgeSettings,
)

NO_CARD = {
    Pn532Settings: "Use a 13.56 MHz tag, such as an NTAG213, within 3 cm of the aerial and away "
    "from metal",
    Em4100Settings: "Check that the module's TX goes to the port's RX (header pin 10), that its "
    "coil is plugged in, and that the tag is a 125 kHz one",
    LinesSettings: "Check `baud`, that the reader's TX goes to the port's RX, and that it sends "
    "each ID alone on a line",
    WedgeSettings: "Check that `device` names the reader and not a keyboard, and that the reader "
    "beeps at this sort of card",
}


def try_scanner(
    scanner: SerialSettings | WedgeSettings,
    enrolled: Mapping[str, str],
    patient: Patient,
    terminal: Terminal,
) -> Finding:
    scans = patient.inputs("scanner")
    card_wanted = "an enrolled card" if enrolled else "a card"
    terminal.request(f"Lay {card_wanted} on the reader. If one is there, lift it for two seconds.")
    if not (reply := next(scans, None)):
        return Finding("No card was read", NO_CARD[type(scanner)])
    if not (tag := reply.tag):
        return Finding("A scan came, but it was no ID", reply.says)
    code = tag.removeprefix(tags.LABEL_PREFIX) if ":" in tag else enrolled.get(tag)
    if code and (card := find_card(code)):
        return Finding(f"Read {tag}, the {card.name}")
    if tags.is_random_uid(tag):
        return Finding(f"Read {tag}, which is a phone or a bank card, and cannot be enrolled")
    if enrolled and isinstance(scanner, LinesSettings | WedgeSettings):
        if scanner.format != "hex":
            return Finding(
                f'Read {tag}, which is not enrolled. If the card is, set format = "hex" and run '
                "this again, to have the right format worked out"
            )
        if format := tags.work_out_format(tag, enrolled):
            return Finding(
                f"Read {tag}, which is an enrolled card spelt another way",
                f'Write format = "{format}" in [scanner]',
            )
    return Finding(f"Read {tag}, which is not enrolled yet. Next: `eerie-box cards enrol`")


def try_buttons(pins: Mapping[Button, int], patient: Patient, terminal: Terminal) -> list[Finding]:
    found_on: dict[Button, int] = {}
    for button in pins:
        presses = patient.inputs("button")
        terminal.request(f"Press the {button} button.")
        for press in presses:
            heard = (press.gesture or "").removeprefix("hold-")
            pin = next((pin for named, pin in pins.items() if named == heard), None)
            # A second go at the button before is no sign of a swap.
            if pin is not None and pin not in found_on.values():
                found_on[button] = pin
                break
    return _judge_buttons(pins, found_on) or [Finding(f"Heard {listed(list(pins))}")]


def _judge_buttons(pins: Mapping[Button, int], found_on: dict[Button, int]) -> list[Finding]:
    findings = []
    if swapped := {button: pin for button, pin in found_on.items() if pin != pins[button]}:
        # A silent button whose pin was taken needs another, or the config would use one twice.
        displaced = [b for b in pins if b not in found_on and pins[b] in swapped.values()]
        vacated = [pins[button] for button in swapped if pins[button] not in swapped.values()]
        pins = {**pins, **swapped, **dict(zip(displaced, vacated, strict=True))}
        places = [f"{button} is on {pin_name(pin)}" for button, pin in swapped.items()]
        # All of them, because a table that names any button has only those that it names.
        keys = [f"{button} = {pin}" for button, pin in pins.items()]
        findings.append(
            Finding(
                f"Buttons are swapped: {listed(places)}",
                f"Move the wires, or write {listed(keys)} in [buttons]",
            )
        )
    if silent := [f"{b} on {pin_name(pin)}" for b, pin in pins.items() if b not in found_on]:
        fix = (
            "Wire each between its pin and ground, by two diagonally opposite legs. The config "
            "takes GPIO numbers, not header pins"
        )
        if len(silent) == len(pins) > 1:
            fix = f"Check the ground wire that they share. {fix}"
        findings.append(Finding(f"Nothing came from {listed(silent, 'or')}", fix))
    return findings
