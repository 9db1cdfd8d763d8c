"""Horror with almost no book-keeping: four traits, and a handful of d10s."""

from eerie_box.games.game import Game
from eerie_box.games.party.referee import Referee
from eerie_box.games.party.setup import PARTY_USAGE
from eerie_box.games.silence import events, rules, setup, showing, telling
from eerie_box.games.silence.prose import PROSE
from eerie_box.games.silence.tale import Tale
from eerie_box.games.silence_setting import rules as setting

_REFEREE = Referee[Tale](
    frame=PROSE.frame,
    verbs={**setup.VERBS, **rules.VERBS, **setting.VERBS},
    make_way=rules.make_way,
    tidy=setting.close_spent_break,
    travel=setting.travel,
    change=rules.change,
    words=telling.words,
)

GAME = Game(
    title="Silence",
    blurb="Move, fight, think or hide, with a handful of d10s, in a world behind our own.",
    face="SILE",
    usage={
        setup.BEGIN: "start a tale; also takes adventure=yes",
        setup.JOIN: "make a character; also takes weapon=N and about=",
        "foe [NAME]": "bring on a foe; takes the four traits, weapon=, limit= and about=",
        "dismiss FOE": "send a foe away",
        "arm NAME N": "set what a weapon adds to damage",
        rules.TEST: "call a test; also takes surprise= and, for a strike, difficulty=",
        "surprise die|strike|any|none": "grant surprise, before the roll; takes difficulty=",
        "roll [FACE ...]": "roll the box's dice, or give real ones, the acting side's first",
        "harm NAME N": "deal damage outside a fight",
        "heal NAME N": "take damage away",
        **setting.USAGE,
        **PARTY_USAGE,
    },
    asides=frozenset({"surprise"}),
    opening_type=events.Begun,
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
