"""What the box says between scenes. Each line has several wordings, which a tale takes in turn.

Most of these follow a question, which a player with a pen must still have in mind. Keep them short.
"""

from eerie_box.games.english_eerie import guide
from eerie_box.games.english_eerie.story_deck import NUMBER_CARDS
from eerie_box.games.english_eerie.tale import Tale
from eerie_box.games.playing_cards import card_name
from eerie_box.games.sentences import joined

SECOND_CARD = (
    "Write, and then {lay} another.",
    "The day has one more card.",
    "The next card will keep.",
    "{Lay} another, in your own time.",
    "When the ink dries, {lay} another.",
    "One card more, before dark.",
    "Write it up, while it’s fresh.",
    "Another card, when you can.",
    "Set it down, then {lay} another.",
)
NEW_DAY = (
    "Day {day} is next.",
    "Day {day} can wait.",
    "Next comes day {day}.",
    "Day {day} will keep.",
    "Tomorrow is day {day}.",
)
ROLL = (
    "Roll when ready.",
    "Will you stake anything?",
    "The die settles it.",
    "Stake what you dare.",
    "Take up the die.",
    "Resolve, or luck?",
    "Now roll.",
    "Stake, and then roll.",
)
BARE_ROLL = (
    "You have no stake.",
    "Trust to the die.",
    "Only luck is left.",
    "Roll, and hope.",
)
PRICE = (
    "Will you pay her in Resolve, or Spirit?",
    "She too has a price. Resolve, or Spirit?",
    "She must be paid. Resolve, or Spirit?",
)
WON = (
    "You win through.",
    "It is enough.",
    "You manage it.",
    "Your luck holds.",
    "You come through.",
    "That will do.",
    "You have the better of it.",
    "This time, you succeed.",
)
LOST = (
    "You fail.",
    "It is not enough.",
    "It goes against you.",
    "You fall short.",
    "It is too much for you.",
    "Your luck is out.",
    "You have the worst of it.",
    "It is no good.",
)
GOODNIGHTS = (
    (
        "Goodnight.",
        "Goodnight, and sleep well.",
        "Then bed. Goodnight.",
        "Goodnight, and mind the candles.",
    ),
    (
        "Goodnight. It was probably nothing.",
        "Goodnight. Try the latch.",
        "Goodnight, for now.",
        "Goodnight. Draw the curtains.",
    ),
    (
        "Goodnight. Sleep, if you can.",
        "Goodnight. Leave one light.",
        "Goodnight. Not long now.",
        "Goodnight. Ignore any knocking.",
    ),
)
"""By the number of Ladies on the table."""
NARRATE = (
    "Tell it, {teller}. Then {next}’s turn.",
    "{teller} speaks, then it’s {next}’s turn.",
    "We’re listening, {teller}. {next} follows.",
    "Go on, {teller}. After you, {next}.",
    "Let {teller} tell it, then {next}.",
)


def asks(tale: Tale) -> str:
    """A lesson takes the place of a stock line."""
    decides = f"{tale.teller} decides." if tale.teller else ""
    lesson = guide.lesson(tale)
    match tale.awaiting:
        case "card":
            return _for_a_card(tale, lesson)
        case "roll":
            urging = tale.vary(ROLL if tale.resolve else BARE_ROLL, tale.obstacles)
            return joined(decides, f"The target is {tale.turn.target}.", lesson or urging)
        case "boost":
            spend = f"Spend {tale.shortfall} Resolve to turn the roll, or accept the failure."
            return joined(decides, spend, lesson)
        case "price":
            return joined(decides, lesson or PRICE[tale.ladies - 1])
        case "confirm":
            assert tale.looming
            unseen = len(set(NUMBER_CARDS) - set(tale.cards))
            early = (
                f"The {card_name(tale.looming)} would be the third Lady, with "
                f"{'one card' if unseen == 1 else f'{unseen} cards'} unseen."
            )
            return joined(decides, early, lesson or "End the tale, or withdraw her?")
        case None:
            return "The tale is told."


def outcome(tale: Tale) -> str:
    return tale.vary(WON if tale.turn.overcome else LOST, tale.obstacles)


def day_end(tale: Tale) -> str:
    """A campfire tells its tale at one sitting, so it is not sent to bed."""
    if tale.begun.players:
        return f"So ends day {tale.day}."
    return tale.vary(GOODNIGHTS[tale.ladies], tale.day)


def _for_a_card(tale: Tale, lesson: str) -> str:
    lay = "draw" if tale.begun.deck == "box" else "lay"
    played, players = len(tale.turns), tale.begun.players
    if not played:
        turn = f"{tale.teller}’s turn." if tale.teller else ""
        return joined(turn, lesson or f"{lay.title()} the first card when you are ready.")
    if len(players) > 1:
        teller = players[(played - 1) % len(players)]
        line = tale.vary(NARRATE, played - 1, start=0).format(teller=teller, next=tale.teller)
        return joined(line, lesson)
    if lesson:
        return f"{lay.title()} another. {lesson}"
    line = tale.vary(SECOND_CARD if played % 2 else NEW_DAY, tale.day)
    return line.format(lay=lay, Lay=lay.title(), day=tale.day + 1)
