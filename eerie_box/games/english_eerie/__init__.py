"""English Eerie, the solo journalling game of rural horror by Scott Malthouse."""

from eerie_box.games.english_eerie import events, memory, rules, setup, showing, telling
from eerie_box.games.english_eerie.story_deck import LADIES, NUMBER_CARDS
from eerie_box.games.english_eerie.tale import Tale
from eerie_box.games.game import Deck, Game

GAME = Game(
    title="English Eerie",
    blurb="A journal of rural horror, alone or round a fire. Two cards a night for ten nights.",
    face="EErI",
    usage={
        setup.USAGE: "start a tale. SCENARIO may be book or random. Also takes name=, "
        "date=1907-04-04, edition=2, deck=box and players=Ann,Bo",
        "reroll": "before the first card, have the die choose another scenario",
        "card CARD": "lay a real card: 5H, 5♥, five of hearts, QS",
        "draw": "take a card from the box's own deck",
        "stake N": "stake N Resolve on the roll",
        "roll [FACE]": "roll the box's d10, or give the face of a real one",
        "boost N": "second edition: spend N Resolve after the roll; 0 accepts the failure",
        "pay resolve|spirit": "pay a Grey Lady's price",
        "confirm": "end the tale on an early third Lady",
        "prompt [N] [who=N]": "take another prompt, or pick one from the scenario's list",
        'prompt own="TEXT"': 'use a prompt of your own; own="" leaves the scene with none',
        'prompt card=CARD own="TEXT"': "the same, for an earlier card on the table",
    },
    asides=frozenset({"stake", "prompt"}),
    opening_type=events.Begun,
    event_type=events.Event,
    setup=setup.questions,
    begin=setup.begin,
    start=Tale.start,
    decide=rules.decide,
    apply=rules.apply,
    tell=telling.tell,
    view=showing.view,
    summary=showing.summary,
    deck=Deck("the Story Deck", NUMBER_CARDS + LADIES, spare=1),
    reopens={"reroll": setup.reroll},
    recall=memory.recall,
    rewind=memory.rewind,
    has_lost_words=memory.has_lost_words,
)
