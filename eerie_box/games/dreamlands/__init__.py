"""Lovecraftian adventure in two worlds, waking and dreaming."""

from eerie_box.games.dreamlands import events, rules, setup, showing, telling
from eerie_box.games.dreamlands.prose import PROSE
from eerie_box.games.dreamlands.tale import Tale
from eerie_box.games.game import Game
from eerie_box.games.party.referee import Referee
from eerie_box.games.party.setup import PARTY_USAGE
from eerie_box.games.party.tale import Begun

_REFEREE = Referee[Tale](
    frame=PROSE.frame,
    verbs={**setup.VERBS, **rules.VERBS},
    make_way=rules.make_way,
    travel=rules.travel,
    change=rules.change,
    words=telling.words,
)

GAME = Game(
    title="Dreamlands",
    blurb="Lovecraftian adventure in two worlds. What ails the one is cured in the other.",
    face="drEA",
    usage={
        setup.BEGIN: "start a tale; also takes adventure=yes",
        setup.JOIN: "make a character; also takes about=",
        "master NAME SPELL": "grant a Sorcerer a mastered spell",
        "trouble [TITLE]": "bring a trouble whose cause lies in the other world",
        rules.MOVE: "make a move; a spell takes spell=NAME",
        "roll [FACE FACE]": "roll the box's 2d6, or give the faces of real ones",
        "choose OPTION [OPTION]": "pick from what the move offers",
        "sleep [NAME]": "go to the Dreamlands; with no name, everyone who is awake",
        "wake [NAME]": "go to the waking world; with no name, everyone who is asleep",
        "strain NAME [N]": "mark strain",
        "alienate NAME [N]": "mark alienation",
        **PARTY_USAGE,
    },
    asides=frozenset(),
    opening_type=Begun,
    event_type=events.Event,
    setup=setup.questions,
    begin=setup.begin,
    start=Tale.start,
    decide=_REFEREE.decide,
    apply=_REFEREE.apply,
    tell=_REFEREE.tell,
    view=showing.view,
    summary=showing.summary,
    rewind=Tale.rewound_from,
)
