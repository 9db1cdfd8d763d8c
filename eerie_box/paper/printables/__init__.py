"""What `eerie-box print` and the page make, besides a scenario's sheet."""

from typing import NamedTuple


class Option(NamedTuple):
    """An argument of a printable's function."""

    name: str
    about: str
    choices: tuple[str, ...] = ()
    """The first is the default. With none, it is a flag."""


PRINTABLES = {
    "buttons": ("buttons:buttons_guide", "A one-page guide to the buttons."),
    "deck": ("deck:story_deck", "A Story Deck to cut out, with its backs."),
    "journal": ("notebook:journal_pages", "Pages on which to write a tale by hand."),
    "labels": ("labels:deck_labels", "QR and Code 128 labels for the Story Deck."),
    "controls": ("buttons:control_cards", "Cards that stand in for missing buttons."),
    "zener": ("zener:zener_kit", "A Zener deck, its labels and three boards."),
    "lid": ("lid:lid_template", "Full-size templates that make a case of a cigar box."),
}
"""Each one's function, which is imported only when it is wanted, and what it is."""
PAPER = Option("paper", "The size of the paper.", ("a4", "letter"))
OPTIONS = {
    "deck": [Option("barcodes", "Add a QR code and a Code 128 to each face.")],
    "labels": [Option("whole", "Label a whole deck: 52 cards and two jokers.")],
    "zener": [Option("star", "Add the fifth symbol.")],
    "lid": [
        Option("build", "Whose reader and counters to fit.", ("reference", "cheapest", "laptop"))
    ],
}
"""What some take besides `PAPER`."""
