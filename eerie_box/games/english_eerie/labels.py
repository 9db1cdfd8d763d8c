"""What a scenario's words are about, and which of its characters are children."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from eerie_box.games.english_eerie.library import SHIPPED, find_scenario, scenario_id
from eerie_box.games.english_eerie.scenario import LISTS, Scenario


class Labels(NamedTuple):
    topics: Mapping[str, tuple[str, ...]]
    """By the text of each prompt or tension event that has any."""
    fixed: tuple[str, ...] | None
    """The topics that no tale of it can leave out, or None if it has no labels at all."""
    children: frozenset[str]


@lru_cache(maxsize=16)  # every view asks
def labels_of(scenario: Scenario) -> Labels:
    """A copy of a shipped scenario from before there were labels takes them, by its words."""
    source = scenario if scenario.topics or _by_text(scenario) else _original(scenario)
    topics = _by_text(source)
    fixed = {*source.topics, *(each for text in scenario.tension for each in topics.get(text, ()))}
    children = (who.name for who in (*scenario.characters, *source.characters) if who.child)
    return Labels(topics, tuple(sorted(fixed)) if topics or fixed else None, frozenset(children))


def may_be_drawn(scenario: Scenario, avoided: frozenset[str]) -> bool:
    """Whether the die may choose it. Only the player chooses a story that harms a child."""
    if (fixed := labels_of(scenario).fixed) is None:
        return not avoided
    return (avoided | {"children"}).isdisjoint(fixed)


def _by_text(scenario: Scenario) -> dict[str, tuple[str, ...]]:
    labelled = (gloss for gloss in scenario.glosses if gloss.topics)
    return {getattr(scenario, gloss.key)[gloss.number - 1]: gloss.topics for gloss in labelled}


def _original(scenario: Scenario) -> Scenario:
    """The shipped scenario with its title and some of its words, or else itself."""
    for name in filter(scenario_id(scenario.title).endswith, SHIPPED):
        shipped = find_scenario(name, {})
        if any(set(getattr(shipped, key)) & set(getattr(scenario, key)) for key in LISTS):
            return shipped
    return scenario
