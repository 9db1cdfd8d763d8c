"""An open journal, for any game of a deck, a die and a pen. The rules stay in the player's book."""

from eerie_box.games.game import Deck, Game
from eerie_box.games.journal import rules, setup, showing, tale
from eerie_box.games.playing_cards import FIFTY_TWO, JOKERS

GAME = Game(
    title=showing.TITLE,
    blurb="For any game of a deck, a die and a pen, played from your own book.",
    face="OPEn",
    usage={
        setup.USAGE: "start an open journal. Both counters are optional. Also takes jokers=2 "
        "and deck=real",
        "card CARD": "lay a real card: 5H, king of spades, red joker",
        "draw": "take a card from the box's own deck",
        "shuffle [CARD...]": "shuffle every card back into the deck, or only these",
        "roll [DICE] [FACE...]": "roll d6, 2d6+1 or d100, or give the faces of real dice",
        "count COUNTER [to] N": "move a counter, by its side or its name: count left -1",
        "day": "begin the next day",
        "end": "end the tale",
    },
    asides=frozenset(),
    opening_type=tale.Opened,
    event_type=tale.Event,
    setup=setup.questions,
    begin=setup.begin,
    start=tale.start,
    decide=rules.decide,
    apply=tale.apply,
    tell=showing.tell,
    view=showing.view,
    summary=showing.summary,
    deck=Deck("a whole deck", (*FIFTY_TWO, *JOKERS)),
    is_rehearsed=False,
)
