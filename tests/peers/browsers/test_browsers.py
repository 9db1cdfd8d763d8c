from selenium.webdriver import Keys

from tests.support.evening import PARTY_GAMES
from tests.support.served import PHONE
from tests.support.waiting import until

ENTRY = ".scene textarea"
FIRST_MOVE = ".moves .first"


def test_a_whole_tale_by_touch_over_a_dropped_connection(ann, box):
    ann.find("a", "English Eerie")
    ann.examine("the front page")
    ann.tap("a", "English Eerie")
    ann.tap("summary", "Resolve, ")
    ann.tap("label", "3 Resolve, 7 Spirit")
    ann.tap(".blank", "Your character")
    ann.type("Edith O'Neill")
    ann.tap("summary", "More")
    ann.examine("set-up")
    ann.play("form button", "Begin the tale")
    ann.find(".subtitle", "Edith O'Neill")
    ann.tap("summary", "Light and sound")
    ann.tap("summary", "Speak through the box")
    ann.examine("the prologue")
    ann.tap(ENTRY)
    ann.type("It began with a letter.")
    until(box.writing)

    box.stop()
    ann.find(".notice", "out of reach")
    ann.type(" The line went dead.")
    ann.examine("out of reach")
    box.start()
    until(lambda: box.writing() == {"prologue": "It began with a letter. The line went dead."})
    until(lambda: not ann.look_for(".notice", "out of reach"))

    ann.play(".push.d10")
    assert len(box.state["cards"]) == 1
    ann.examine("the buttons in use")
    ann.play(".push.back", seconds=1.5)
    assert box.state["cards"] == []
    while not box.state["ending"]:
        ann.play(FIRST_MOVE)
        ann.examine(f"awaiting {box.state['awaiting']}")
    if ann.look_for(FIRST_MOVE, "Turn to the ending"):
        ann.tap(FIRST_MOVE)
    ann.find("a", "Read and keep")
    ann.tap(ENTRY)
    ann.type("And so it ends.")
    until(lambda: "And so it ends." in box.writing().values())
    assert len(box.state["cards"]) == 19

    ann.tap("a", "Read and keep")
    ann.find("button", "Markdown")
    ann.examine("the journal")
    ann.tap("nav a", "Shelf")
    ann.find(".contents a")
    ann.examine("the shelf")
    # WebKit's drivers for Linux turn a finger into a mouse.
    assert set(ann.seen["pointers"]) == {"touch" if ann.driver.name == "firefox" else "mouse"}


def test_real_cards_and_the_smaller_games(ann, box):
    box.play("begin english-eerie detox resolve=3 spirit=7 deck=real")
    ann.tap(FIRST_MOVE, "Lay a card")
    ann.find(".suit")
    ann.examine("the card picker")
    ann.play(".choice", "Five of clubs")
    assert box.state["cards"] == ["5C"]
    for game in PARTY_GAMES:
        box.play(f"begin {game} gm=yes")
        ann.tap(".next button", "Make a character")
        ann.tap(".blank", "Name")
        ann.type("A=")
        ann.tap("form .first")
        ann.find(".field .problem")
        ann.examine(f"a form of {game}")
        ann.type(f"{Keys.END}{Keys.BACKSPACE}nn")
        ann.play("form .first")
        ann.find(".sheet", "Ann")
        ann.tap(FIRST_MOVE)
        ann.play("form .first")
        ann.examine(f"a test in {game}")


def test_pairing_and_the_workshop(ann, box):
    ann.tap("nav a", "Workshop")
    ann.find(".row")
    ann.examine("the workshop")
    ann.play("button", "Enrol")
    ann.find(".asks", "Lay the")
    ann.examine("enrolment")
    ann.play(".moves button, .chores button", "Finish")

    box.stop()
    box.client = PHONE
    box.start()
    ann.tap("button", "Show the code")
    until(lambda: ann.driver.switch_to.active_element == ann.find("input.code"))
    ann.type(f"1{Keys.ENTER}")
    ann.find("#wrong-code:not(:empty)")
    ann.examine("pairing")
    ann.type(f"{Keys.BACKSPACE}{box.code()}")
    ann.tap("form button", "Pair")
    ann.find("nav a", "Table")
