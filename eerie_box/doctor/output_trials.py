"""Lights each candle and segment, and speaks. Only the maker can say whether that worked."""

from eerie_box.ambience.candlelight import CANDLES
from eerie_box.doctor.findings import Finding
from eerie_box.doctor.machine import pin_name
from eerie_box.doctor.patient import Patient
from eerie_box.doctor.terminal import Terminal
from eerie_box.games.commands import listed
from hardware.candles.settings import CandlesSettings, GpioCandlesSettings, Pca9685Settings
from hardware.counters.settings import Ht16k33Settings, LedCountersSettings, Tm1637Settings

LEVEL = 50
LED_ADVICE = "its long leg goes to the output, by way of a resistor, and its short leg to ground"
PIXEL_ADVICE = (
    "Check the 5 V supply and its shared ground, and that GPIO10 (header pin 19) reaches DIN, not "
    "DOUT, through a level shifter. One dead pixel darkens all that follow it"
)


def try_candles(candles: CandlesSettings, patient: Patient, terminal: Terminal) -> list[Finding]:
    if isinstance(candles, Pca9685Settings):
        key, outputs, name = "channels", candles.channels, "channel {}".format
    elif isinstance(candles, GpioCandlesSettings):
        key, outputs, name = "pins", candles.pins, pin_name  # type: ignore[assignment]
    else:
        key, outputs, name = "", tuple(range(1, candles.count + 1)), "pixel {}".format
    advice = f"Check each LED: {LED_ADVICE}" if key else PIXEL_ADVICE

    patient.check("candles", *[0] * CANDLES)
    if not terminal.confirm("Are all the candles out?"):
        return [Finding("A candle burns when it should be out", advice)]
    terminal.request("Count the candles from 1, the player's flame. Answer 0 for none.")
    places = {}
    for n, output in enumerate(outputs):
        patient.check("candles", *(LEVEL * (n == other) for other in range(CANDLES)))
        places[output] = terminal.choose("Which candle is lit?", len(outputs), n + 1)
    patient.check("candles", *[0] * CANDLES)

    if dark := [name(output) for output, place in places.items() if not place]:
        return [Finding(f"Nothing lights on {listed(dark, 'or')}", advice)]
    if len(set(places.values())) < len(outputs):
        return [Finding("Two outputs light the same candle", "Look for wires that touch")]
    if (order := sorted(outputs, key=places.__getitem__)) != list(outputs):
        fix = f"Move the wires, or write {key} = {order} in [candles]"
        if not key:
            fix = "Rearrange the pixels: the first in the chain is the player's flame"
        return [Finding("The candles light out of order", fix)]
    return [Finding("Each lights in its turn")]


def try_displays(
    counters: Ht16k33Settings | Tm1637Settings, patient: Patient, terminal: Terminal
) -> list[Finding]:
    patient.check("counters", "1234", "5678")
    typed = terminal.read_back("What do the counters show, from left to right?", "1234 5678")
    patient.check("counters", "8888", "8888")
    is_whole = terminal.confirm("Do both show 8888, with no segment missing?")
    patient.check("counters", "", "")

    seen = "".join(filter(str.isalnum, typed)).lower()
    if seen == "56781234":
        return [
            Finding(
                "The displays are the wrong way round",
                "Change their places, or exchange `left` and `right` in [counters]",
            )
        ]
    if seen == "123567" and isinstance(counters, Ht16k33Settings):
        return [
            Finding(
                "These boards keep their digits in other places",
                "Write digits = [0, 2, 4, 6] in [counters]",
            )
        ]
    if seen not in ("12345678", "y", "yes") or not is_whole:
        return [
            Finding(
                "Some segments are dark or out of place",
                "Check that each display is the right way up, and resolder its pins to its board. "
                "If it is only faint, raise `brightness` in [counters]",
            )
        ]
    return [Finding("Every segment lights")]


def try_rows(counters: LedCountersSettings, patient: Patient, terminal: Terminal) -> list[Finding]:
    findings = []
    for side, row in (("left", counters.left), ("right", counters.right)):
        for count, pin in enumerate(row, 1):
            patient.check("tokens", *((count, 0) if side == "left" else (0, count)))
            if not terminal.confirm(
                f"Is the {side} row lit as far as LED {count}, and no further?"
            ):
                problem = f"LED {count} of the {side} row is dark or out of place"
                findings.append(Finding(problem, f"It belongs on {pin_name(pin)}: {LED_ADVICE}"))
                break
    patient.check("tokens", 0, 0)
    return findings or [Finding("Each LED lights in its turn")]


def try_speaker(has_voice: bool, patient: Patient, terminal: Terminal) -> list[Finding]:
    patient.check("say", "Is there anybody there?")
    if terminal.confirm(f"Listen. Do you hear {'a voice' if has_voice else 'a soft sound'}?"):
        return [Finding("It can be heard")]
    return [
        Finding(
            "The sound is played, but cannot be heard",
            "Raise the volume with `alsamixer`. It may be going to HDMI: if so, write "
            'device = "plughw:CARD=NAME" in [speaker], with a NAME from the sound cards above',
        )
    ]
