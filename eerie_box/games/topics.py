"""What a player may rather not meet in a tale."""

TOPICS = {
    "children": "harm to children",
    "animals": "harm to animals",
    "suicide": "suicide and self-harm",
    "violence": "violence between people",
    "gore": "blood and mutilation",
    "illness": "illness",
    "madness": "mental illness",
    "poison": "poison and drugs",
    "drowning": "drowning",
    "fire": "fire and burns",
    "confinement": "being shut in",
}
"""Each topic's word, and its label. Tales and scenario files store the words, so they stay."""
