"""`play --terminal`, at a real pseudo-terminal."""

import json
import os
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

import pytest

from eerie_box.testing import Evening
from tests.support.evening import BEAST
from tests.support.process import EERIE_BOX, PATIENCE, eerie_box
from tests.support.stored_photos import add_photos
from tests.support.waiting import until

termios = pytest.importorskip("termios", reason="needs pseudo-terminals")

UP, LEFT, CTRL_C, CTRL_D = "\x1b[A", "\x1b[D", "\x03", "\x04"
PROMPTING = "\x1b[?2004h"
"""Each prompt begins by asking the terminal to mark what is pasted."""


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


class Terminal:
    def __init__(self):
        self.keys, self.line = os.openpty()
        self._shown = b""
        self.process = subprocess.Popen(
            [*EERIE_BOX, "play", "--terminal"],
            env=os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "PYTHONUTF8": "1"},
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.line),
        )
        threading.Thread(target=self._watch, daemon=True).start()

    def _watch(self):
        with suppress(OSError), os.fdopen(self.keys, "rb", buffering=0) as screen:
            while more := screen.read(4096):
                self._shown += more

    def sees(self, words):
        """Gives all that has been shown since the last keys."""
        until(lambda: words.encode() in self._shown, lambda: self._shown.decode(errors="replace"))
        return self._shown.decode(errors="replace")

    def type(self, keys, then=PROMPTING):
        self._shown = b""
        os.write(self.keys, keys.encode())
        return self.sees(then)


@pytest.fixture
def terminal():
    terminal = Terminal()
    terminal.sees(PROMPTING)
    yield terminal
    terminal.process.kill()
    terminal.process.wait()
    os.close(terminal.line)


def writing():
    return [
        page["writing"] for page in json.loads(eerie_box("export", "--format=json").stdout)["pages"]
    ]


def test_paragraphs_are_written_mended_and_read_back(terminal):
    assert "No tale is open" in terminal.type("write\r")
    terminal.type(f"{BEAST}\r")
    assert "Nothing is written yet" in terminal.type("read\r")
    terminal.type("write\r")
    terminal.type(f"Żywia wrote.\r\r# quit, se{LEFT}h{CTRL_D}")
    terminal.type("card 4H\r")
    terminal.type("write Knock.\r")
    terminal.type(f"{UP}\r")
    terminal.type(pasted("write One.\r\rTwo.") + "\r")
    assert "Żywia" not in terminal.type("read\r")
    assert "Żywia wrote.\r\n\r\n# quit, she" in terminal.type("read all\r")
    assert "read all" in terminal.type("help\r")
    terminal.type(CTRL_C, then="")
    assert terminal.process.wait(PATIENCE) == 0
    assert writing() == ["Żywia wrote.\n\n# quit, she", "Knock.\nKnock.\nOne.\n\nTwo."]


def test_an_open_journal_in_handwriting_is_not_called_unwritten(request):
    with Evening(Path(os.environ["EERIE_BOX_DATA"])) as evening:
        evening.play("begin journal")
        add_photos(evening.service.shelf, 1, "prologue", b"one", b"two")
    shown = request.getfixturevalue("terminal").type("read\r")
    assert "[2 photographs]" in shown
    assert all(hint.strip(" …") for hint in shown.split("|")), "a hint names no command"


def test_a_stop_in_mid_sentence_keeps_it_and_gives_the_terminal_back(terminal):
    terminal.type(pasted(f"{BEAST}\rwrite Before.") + "\r")
    terminal.type("write\r")
    terminal.type("Finished.\r", then="Finished.")
    until(lambda: writing() == ["Before.\n\nFinished."], writing)
    terminal.type("Half~", then="~")
    terminal.process.terminate()
    assert terminal.process.wait(PATIENCE) == 0
    assert writing() == ["Before.\n\nFinished.\nHalf~"]
    assert termios.tcgetattr(terminal.line)[3] & termios.ICANON
