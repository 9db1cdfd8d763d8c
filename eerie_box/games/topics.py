"""What a player may rather not meet in a tale."""

from collections.abc import Collection

from eerie_box.games.commands import listed

TOPICS = {
    "children": "harm to children",
    "animals": "harm to animals",
    "suicide": "suicide and self-harm",
    "violence": "violence",
    "gore": "gore",
    "illness": "physical illness",
    "madness": "mental illness",
    "poison": "poison and drugs",
    "drowning": "drowning",
    "fire": "fire",
    "confinement": "being shut in",
}
"""Each topic's word, and its label. Tales and scenario files store the words, so they stay."""

OTHER_WORDS = {
    "child": "children",
    "kid": "children",
    "self harm": "suicide",
    "blood": "gore",
    "sickness": "illness",
    "disease": "illness",
    "drug": "poison",
    "burn": "fire",
    "claustrophobia": "confinement",
}


def read_topic(text: str) -> str | None:
    """The topic that a player means: by its word or its label, in any case, singular or plural."""
    known = OTHER_WORDS | {name: word for word, label in TOPICS.items() for name in (word, label)}
    return next((word for name, word in known.items() if _stem(name) == _stem(text)), None)


def in_words(topics: Collection[str]) -> str:
    return listed([label for word, label in TOPICS.items() if word in topics])


def _stem(text: str) -> str:
    return " ".join(text.casefold().replace("-", " ").split()).rstrip("s.")
