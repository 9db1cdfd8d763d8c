"""The buttons on paper: a guide to them, and cards that stand in for them."""

from typing import NamedTuple

from eerie_box.games.view import Gesture
from eerie_box.paper.printables.labels import CAPTION, draw_code128, draw_qr
from eerie_box.paper.printables.sheets import MARGIN, cut_outs, head_sheet
from eerie_box.paper.symbols import Symbol
from eerie_box.paper.typesetting.document import BLACK, GREY, RED, Document, Style
from hardware.tags import LABEL_PREFIX

BUTTONS = ("d10", "resolve", "spirit", "back")
CAPS = {
    "d10": Symbol("M50 14 L95.6 36.4 L95.6 63.6 L50 86 L4.4 63.6 L4.4 36.4 Z", "die", red=True),
    "resolve": Symbol("M16 8 L84 8 L84 33 C84 57.5 71 80 50 92 C29 80 16 57.5 16 33 Z", "shield"),
    "spirit": Symbol(
        "M50 12 C71 12 88 29 88 50 C88 71 71 88 50 88 C29 88 12 71 12 50 C12 29 29 12 50 12 Z",
        "dome",
    ),
    "back": Symbol(
        "M17 43 L74 10 C80 7 86 11 86 17 L86 83 C86 89 80 93 74 90 L17 57 C12 54 12 46 17 43 Z",
        "arrow",
    ),
}
"""The outlines of the case's caps, at four to the millimetre."""


class Control(NamedTuple):
    """What a button does at one moment."""

    tap: str = ""
    hold: str = ""


_IDLE = Control()
_LEAVE = Control("shelve the tale", "undo")
CONTROLS = {
    "Lamp": (
        Control("resume the shelved tale, or start one", "start a new tale"),
        Control("brighter", "sleep timer"),
        Control("dimmer"),
        Control("candles on or off", "enrol cards"),
    ),
    "Set-up": (
        Control("accept", "accept the rest"),
        Control("next, or more"),
        Control("previous, or less"),
        Control("a step back"),
    ),
    "Enrolling": (
        Control("confirm"),
        Control("skip this card"),
        Control("redo the last"),
        Control("finish"),
    ),
    "Waiting for a card": (
        Control("draw, if the box keeps the deck", "name a real card"),
        _IDLE,
        _IDLE,
        _LEAVE,
    ),
    "Obstacle": (
        Control("roll", "dial a real die"),
        Control("stake one more"),
        Control("stake one less"),
        _LEAVE,
    ),
    "Late spend": (_IDLE, Control("pay the shortfall"), Control("accept the failure"), _LEAVE),
    "Grey Lady": (_IDLE, Control("pay in Resolve"), Control("pay in Spirit"), _LEAVE),
    "Early third Lady": (Control(hold="end the tale"), _IDLE, _IDLE, Control("withdraw her")),
    "Tale ended": (_IDLE, _IDLE, _IDLE, Control("to the lamp", "undo")),
    "Any scene": (_IDLE, Control(hold="another prompt"), Control(hold="say it again"), _IDLE),
}
"""For each moment, what each of `BUTTONS` does."""

CHORDS = {
    "d10+spirit": "The story so far.",
    "resolve+back": "The page’s address. Then hold d10, and the box makes a Wi-Fi network of its "
    "own, and says how to join it.",
    "spirit+back": "Pair a phone: open that address on it, and type the code that the box gives.",
    "d10+back": "The volume and the weather. Then hold d10 for gentle flames, which never flash.",
    "resolve+spirit": "Switch off, after three seconds. Every move is already saved.",
}
"""What two buttons do when they are held together."""

_NOTES = {
    "Switching on": "Plug it in, or unplug it and plug it in again: no button wakes it. It "
    "carries on where you left off.",
    "The counters": "Resolve is on the left and Spirit on the right. With no voice, P3 means the "
    "third entry under the card’s suit on the scenario sheet.",
    "The candles": "One is yours, and sinks with your Spirit. The other three go out, one for "
    "each Grey Lady.",
}
_CARD_USES: dict[str, str] = {
    Gesture.D10: "Roll, draw or accept",
    Gesture.RESOLVE: "One more, or pay in Resolve",
    Gesture.SPIRIT: "One less, or pay in Spirit",
    Gesture.BACK: "Step back, or shelve the tale",
    Gesture.HOLD_D10: "Use a real die, or accept all",
    Gesture.HOLD_RESOLVE: "Another prompt",
    Gesture.HOLD_SPIRIT: "Say it again",
    Gesture.HOLD_BACK: "Undo",
    "pair": "Give the code for a new phone",
}

_MOMENT = Style(11.5, small_caps=True)
_HEADING = _MOMENT._replace(ink=RED)
_TAP = Style(11.5, lining=True)
_HOLD = Style(11.5, italic=True, ink=RED)


def buttons_guide(paper: str) -> bytes:
    title = "The Four Buttons"
    doc = Document(title, paper)
    y = head_sheet(
        doc, title, "A tap acts when you let go. Keep the button down for what is in italics."
    )
    y = _controls(doc, y)
    y = _chords(doc, y + 5)
    pitch = (doc.width - 2 * MARGIN + 7) / len(_NOTES)
    for place, (heading, note) in enumerate(_NOTES.items()):
        x = MARGIN + place * pitch
        doc.put(heading, x, y + 4, _HEADING)
        doc.block(note, x, y + 9.5, pitch - 7, _TAP)
    return doc.finish()


def _controls(doc: Document, y: float) -> float:
    width = doc.width - 2 * MARGIN
    pitch = width / (len(BUTTONS) + 1)
    for place, button in enumerate(BUTTONS, 1):
        doc.symbol(CAPS[button], MARGIN + place * pitch, y - 1, 10)
        doc.put(button, MARGIN + place * pitch + 11.5, y + 0.5, Style(15, lining=True))
    y += 11
    doc.rule(MARGIN, y, width, BLACK)
    for moment, controls in CONTROLS.items():
        top = y + 1.3
        y = doc.block(moment, MARGIN, top, pitch - 2, _MOMENT)
        for place, (tap, hold) in enumerate(controls, 1):
            x = MARGIN + place * pitch
            below = doc.block(tap, x, top, pitch - 3, _TAP)
            y = max(y, doc.block(hold and f"hold: {hold}", x, below, pitch - 3, _HOLD))
        y += 1.3
        doc.rule(MARGIN, y, width)
    doc.rule(MARGIN, y, width, BLACK)
    return y


def _chords(doc: Document, y: float) -> float:
    doc.put("Hold two together", MARGIN, y, _HEADING)
    y += 6.5
    for chord, use in CHORDS.items():
        buttons = chord.split("+")
        for place, button in enumerate(buttons):
            doc.symbol(CAPS[button], MARGIN + 6.5 * place, y - 0.5, 6)
        doc.put(" and ".join(buttons), MARGIN + 15, y, _HOLD._replace(lining=True))
        y = doc.block(use, MARGIN + 46, y, doc.width - 2 * MARGIN - 46, _TAP) + 2
    return y


def control_cards(paper: str) -> bytes:
    title, width, height = "Control cards", 88, 48
    note = "Print at actual size. Showing one to the scanner is the same as using its button."
    doc = Document(title, paper)
    cells = cut_outs(doc, title, note, width, height)
    for (name, use), (x, y) in zip(_CARD_USES.items(), cells, strict=False):
        label = LABEL_PREFIX + name.upper()
        manner, _, button = name.rpartition("-")
        if button in BUTTONS:
            doc.put(manner or "tap", x + 8, y + 4, _MOMENT._replace(ink=RED if manner else GREY))
        doc.put(button, x + 8, y + 7.5, Style(28, lining=True))
        doc.put(use, x + 8, y + 20, Style(11, italic=True))
        draw_qr(doc, label, x + width - 27, y + 5, 19)
        draw_code128(doc, label, x + 1, y + 29, width - 2, 11)
        doc.put(label, x + width / 2, y + 41.5, CAPTION, "centre")
    return doc.finish()
