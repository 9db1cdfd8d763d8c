"""Files as Cuentos de ánimas writes them, in made-up words."""

import json
from random import Random

SHAPES = """
    5888 5888 5888 5888 5888 5888 3888 5877 4555 5555 5555- 4555 3655 5655 5888 3665
    5555+ 5866+ 5888+ 5888+ 5888+ 5856+ 5655+ 5888+ 5888+ 5655+ 5666+ 5888+ 5866+ 2666+
    4665- 5555- 4888-+ 4666-+
""".split()  # noqa: SIM905
"""The 34 published scenarios: how many characters, clues, obstacles of the place and of people.

A minus is two endings and not three, and a plus is notes for the GM.
"""
SYLLABLES = ["bru", "ña", "zó", "qui", "le", "güe", "tar", "ís", "ço", "mu", "l·la", "vè"]
ODDITIES = ["«{}»,", "¿{}?", "—{}—", "({})", "{}…", "{}/a", "{} &", "90º {}", "O’{}", "{}."]
SPANS = {3: [(2, 99), (1, 1), (0, 0)], 2: [(1, 99), (0, 0)]}


def scenario(number=0, **changes):
    """Each text is a little longer than the longest of its sort that has been published."""
    shape, dice = SHAPES[number % len(SHAPES)], Random(number)

    def text(length):
        words = ""
        while len(words) < length:
            word = "".join(dice.choices(SYLLABLES, k=3))
            words += f" {dice.choice(ODDITIES).format(word) if dice.random() < 0.1 else word}"
        return words.strip().capitalize()

    def texts(count):
        return [text(length) for length in [160, 8, *[50] * 6][: int(count)]]

    cast = [(f"{text(69)}.", ""), (f"{text(5)} / {text(5)}", text(480))]
    cast += [(text(5), f"(51 años), {text(150)}") for _ in range(int(shape[0]) - 2)]
    return {
        "id": f"invented/{number}",
        "name": text(45 if number % 3 == 0 else 12),
        "author": text(45),
        "duration": "60–120 min",
        "players": "1–4",
        "modes": ["bonfire", "diary", "guardian"],
        "tags": ["rural", "folklore"],
        "synopsis": f"{text(700)}\n\n{text(750)}",
        "guardianNotes": f"{text(2500)}\n\nhttps://example.org/?a=1&b=%20" if "+" in shape else "",
        "characters": [{"name": name, "description": about} for name, about in cast],
        "clues": texts(shape[1]),
        "environmentObstacles": texts(shape[2]),
        "characterObstacles": texts(shape[3]),
        "tension": [text(length) for length in (19, 300, 680)],
        "epilogues": [
            {"label": text(42), "min": low, "max": high, "text": text(90 if high else 1200)}
            for low, high in SPANS[2 if "-" in shape else 3]
        ],
        "source": {
            "collection": text(45),
            "license": f"{text(60)} · ©",
            "url": "https://a.example",
        },
    } | changes


def collection(*scenarios, **changes):
    whole = {"format": "mr-cuentos-de-animas/scenario", "version": 2, "scenarios": scenarios}
    return json.dumps(whole | changes, ensure_ascii=False, indent=1).encode()
