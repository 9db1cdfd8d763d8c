"""What a newcomer is told: the buttons as each is needed, and the rules on the page."""

from eerie_box.games.english_eerie.tale import Tale
from eerie_box.games.view import Item, Panel

RESOLVE = (
    "Resolve is what you spend: stake it to improve a roll, or pay a Grey Lady with it. "
    "It never comes back."
)
SPIRIT = (
    "Spirit is what you lose: each failed roll takes one, and a Lady will take it too. "
    "With any left at the end, you survive."
)
STORY_DECK = (
    "From any pack, take the fours to sevens of every suit and three Queens, the Grey Ladies. "
    "Shuffle the sixteen number cards into three piles, put a Lady under each, and stack them."
)
HOW_TO_PLAY = Panel(
    "How to play",
    (
        Item(
            "A scene",
            "Turn a card, and write what happens, here or on paper. Hearts bring harm and spades "
            "a clue. Clubs and diamonds are obstacles: roll the card’s number or more, plus one "
            "for each Lady so far. Two cards make a day, and the third Lady ends the tale.",
        ),
        Item("Resolve", RESOLVE),
        Item("Spirit", SPIRIT),
        Item("The Story Deck", f"{STORY_DECK} Or let the box keep the deck."),
        Item(
            "The counters",
            "The right-hand digits are your tokens. Beside Resolve, 2 is your stake, -2 is how "
            "far a roll fell short, and P3 is the third prompt on the printed sheet. Beside "
            "Spirit, 7 is the target, L2 is the second Lady, L? is a third Lady come early, d4 is "
            "the end of day 4, t2 is the second player’s turn, and En is the end.",
        ),
        Item(
            "The candles",
            "The first is yours, and sinks with your Spirit. Each Lady puts out one of the others.",
        ),
    ),
)


def lesson(tale: Tale) -> str:
    """On a first tale, how to work the buttons, the first time that each is wanted."""
    if not tale.begun.first_tale:
        return ""
    match tale.awaiting, len(tale.turns):
        case "card", 0 if tale.begun.deck == "box":
            return "Press the d10 to draw a card."
        case "card", 0:
            return "Lay the first card, or hold the d10 to name it."
        case "card", 1:
            return "Hold spirit to hear that again."
        case "card", 2 if not tale.begun.players:
            return "Or press back, to shelve."
        case "card", 3 if not tale.begun.from_book:
            return "Hold resolve for another prompt."
        case "card", 5:
            return "Hold back to undo a move."
        case "roll", _ if tale.obstacles == 1:
            return "Press resolve to stake, the d10 to roll."
        case "roll", _ if tale.obstacles == 2:
            return "For a real die, hold the d10."
        case "boost", _ if not any(turn.spent_late for turn in tale.turns):
            return "Press resolve to spend, or spirit to accept."
        case "price", _ if tale.ladies == 1:
            return "Pay her by pressing Resolve, or Spirit."
        case "confirm", _:
            return "Hold the d10 to end the tale, or press back."
    return ""
