"""The shipped whole-box helper, and the tale that most tests begin."""

from eerie_box.testing import POLL, Evening

__all__ = ["BEAST", "PARTY_GAMES", "POLL", "Evening"]

BEAST = "begin english-eerie beast-on-the-moor resolve=3 spirit=7"
PARTY_GAMES = ("zener", "silence", "dreamlands")
