"""Survival horror for a few players, with tests settled by a pull of Zener cards."""

from eerie_box.games.game import Deck, Game
from eerie_box.games.party.referee import Referee
from eerie_box.games.party.setup import PARTY_USAGE
from eerie_box.games.silence_setting import rules as setting
from eerie_box.games.zener import deck, events, rules, setup, showing, telling
from eerie_box.games.zener.prose import PROSE
from eerie_box.games.zener.tale import Tale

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
    title="Zener",
    blurb="Survival horror for a few. Mark a symbol, pull the cards, and keep your secrets.",
    face="ZEnr",
    usage={
        setup.BEGIN: "start a tale; also takes adventure=yes",
        setup.JOIN: "make a character; also takes secrets=, weapon=card|mark|both and about=",
        "seats N": "make room for more than three characters, up to six",
        "secret NAME [text=]": "give a character a dark secret, or let the box deal one",
        "arm NAME card|mark|both|none": "change a character's weapon",
        "encounter [NAME]": "bring on something that knows a character's secret; a GM may give "
        "horror=, about=, weakness= and foe=great",
        rules.TEST: "call a test; also takes stress=, and for Fight weak=card|mark and foe=great",
        "stress SYMBOL|any|none": "move the stress token, before the first card",
        "foe great|ordinary": "say what is being fought, before the first card",
        "card SYMBOL": "pull a real card: circle, cross, waves, square, star, or a playing card",
        "draw": "let the box pull the cards",
        "cover SYMBOL [SYMBOL]": "choose what damage covers",
        "harm NAME N": "deal damage outside a fight; 0 spares them after a cataclysm",
        "heal NAME SYMBOL": "uncover a symbol",
        **setting.USAGE,
        **PARTY_USAGE,
    },
    asides=frozenset({"stress", "foe"}),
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
    deck=Deck("the Zener deck", deck.ENROLLED),
    name_card=deck.name_card,
)
