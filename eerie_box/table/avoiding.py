"""The topics that the player avoids, in every tale."""

import re
from collections.abc import Collection

from msgspec.structs import replace

from eerie_box.errors import Refusal
from eerie_box.games.commands import Command, listed
from eerie_box.games.topics import TOPICS, in_words, read_topic
from eerie_box.games.view import Choice, Panel, Question
from eerie_box.store.records import Records

CHOICES = f"The topics are {listed(list(TOPICS))}."


def topics_in(command: Command) -> set[str]:
    """They may be typed with spaces, commas or "and" between them."""
    command.expect(f"{command.verb} TOPIC", 0, 50)
    topics = set()
    for part in re.split(r"(?i),|\band\b", " ".join(command.words)):
        for name in [part] if read_topic(part) else part.split():
            if not (topic := read_topic(name)):
                raise Refusal(f"“{part.strip()}” is not a topic. {CHOICES}")
            topics.add(topic)
    return topics


class Avoided:
    def __init__(self, records: Records) -> None:
        self._records = records
        self.topics = self._stored()

    @property
    def says(self) -> str:
        return f"You avoid {in_words(self.topics) or 'nothing'}."

    def change_to(self, topics: frozenset[str]) -> None:
        if topics != self._stored():
            self._records.save_setting("avoid", sorted(topics))
        self.topics = topics

    def outlast_restore(self) -> None:
        """A backup has replaced the settings. It may add topics, but it takes none away."""
        self.change_to(self.topics | self._stored())

    def warning(self, fixed: Collection[str] | None) -> str:
        """For a story that cannot do without these topics, or that has no labels at all."""
        if fixed is None:
            return "This story has no labels, so what you avoid may come up." if self.topics else ""
        met = in_words(self.topics.intersection(fixed))
        return met and f"You avoid {met}, which this story cannot leave out."

    def flagged(self, questions: tuple[Question, ...]) -> tuple[Question, ...]:
        return tuple(replace(q, choices=tuple(map(self._flagged, q.choices))) for q in questions)

    def sifted(self, panels: tuple[Panel, ...]) -> tuple[Panel, ...]:
        return tuple(map(self._sifted, panels)) if self.topics else panels

    def _flagged(self, choice: Choice) -> Choice:
        return replace(choice, warning=f"{self.warning(choice.topics)} {choice.warning}".strip())

    def _sifted(self, panel: Panel) -> Panel:
        items = (item for item in panel.items if self.topics.isdisjoint(item.topics))
        return replace(panel, items=tuple(items))

    def _stored(self) -> frozenset[str]:
        return self._records.setting("avoid", frozenset[str]())
