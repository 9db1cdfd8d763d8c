"""A tale's own title and author, which any game's tale may have, and no game knows of."""

from collections.abc import Mapping

from msgspec.structs import replace

from eerie_box.errors import Refusal
from eerie_box.games.view import Question, View, as_sentence

LONGEST = 200
QUESTIONS = (
    Question("A title for the tale", key="title", typed=True, extra=True, longest=LONGEST),
    Question("Its author", key="author", typed=True, extra=True, longest=LONGEST),
)
KEYS = tuple(question.key for question in QUESTIONS)


def names_in(options: Mapping[str, str]) -> tuple[str, str]:
    """The title and the author, each on one line. One that is not given is empty."""
    title, author = (" ".join(options.get(key, "").split()) for key in KEYS)
    for what, text in (("A title", title), ("An author’s name", author)):
        if len(text) > LONGEST:
            raise Refusal(f"{what} takes at most {LONGEST} characters, not “{text[:30]}…”.")
    return title, author


def retitled(view: View, title: str) -> View:
    return replace(view, title=title, recap=retold(view.recap, view, title)) if title else view


def retold(says: str, view: View, title: str) -> str:
    """A game opens with its tale's name, and the player's title takes that place.

    Further in, the name is news, such as which scenario the die has chosen.
    """
    before, name, rest = says.partition(as_sentence(view.title))
    return as_sentence(title) + rest if title and name and not before else says
