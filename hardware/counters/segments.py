"""A font for seven segments.

```
 aaa
f   b
 ggg
e   c
 ddd
```
"""

# fmt: off
_SHAPES = {
    "0": "abcdef", "1": "bc", "2": "abdeg", "3": "abcdg", "4": "bcfg",
    "5": "acdfg", "6": "acdefg", "7": "abc", "8": "abcdefg", "9": "abcdfg",
    "A": "abcefg", "B": "cdefg", "C": "adef", "D": "bcdeg", "E": "adefg", "F": "aefg",
    "G": "acdef", "H": "bcefg", "I": "ef", "J": "bcde", "K": "acefg", "L": "def", "M": "aceg",
    "N": "abcef", "O": "abcdef", "P": "abefg", "Q": "abcfg", "R": "eg", "S": "acdfg", "T": "defg",
    "U": "bcdef", "V": "bfg", "W": "bdfg", "X": "bcefg", "Y": "bcdfg", "Z": "abdeg",
    # Any other small letter has only one shape that can be read, and borrows its capital's.
    "c": "deg", "h": "cefg", "i": "e", "n": "ceg", "o": "cdeg", "u": "cde", "v": "cde",
    " ": "", "-": "g", "_": "d", "=": "dg", "?": "abeg",
}
# fmt: on

_FONT = {
    character: sum(1 << "abcdefg".index(segment) for segment in shape)
    for character, shape in _SHAPES.items()
}


def encode(text: str) -> bytes:
    """A byte for each character, with segment a in bit 0. What cannot be drawn becomes `?`."""
    return bytes(
        _FONT.get(character, _FONT.get(character.upper(), _FONT["?"])) for character in text
    )
