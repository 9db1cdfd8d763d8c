"""Every kind of e-book that the box makes, before the W3C's own checker."""

import subprocess
from zipfile import is_zipfile

import pytest
from msgspec.structs import replace

from eerie_box.games import GAMES
from eerie_box.games.view import Person, Scene, Sheet
from eerie_box.journal.model import Page
from eerie_box.store.reading import journal_of
from tests.paper.test_keepsake import PHOTOS, illustrated, tale
from tests.paper.test_markup import hostile_entries, journal_with
from tests.support.evening import BEAST
from tests.support.journals import exported
from tests.support.programs import need

AWKWARD = (
    "\x00\x07\x1b[31m\x7f\x85\ufffe\uffff\ufdd0 \u202eשלום עולם مرحبا 👩‍👩‍👧 🕯️ 蝋燭 "
    '<svg/> <a href="x">y</a> ]]> <!-- &nbsp; &#0; {{ 7*7 }} "\'--'
)
ADDRESSES = (
    "https://a.example/Москва?q=a&b=[1]#c#d https://a.example/%zz https://a.example/a|b^{c}` "
    "http://_a.example http://a..b http://-a.example http://a.example:99999 http://[ http://é.fr "
    "http://u:p@a.example http://1.2.3.999 HTTP://A.EXAMPLE http://xn--a.example http://ab--c.fr "
    "http:///a mailto:a@b.example mailto:@ mailto:% https://a.example/ok?a=1&b=2#c"
)
QUICK_START = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
PLAYS = {
    "english-eerie": (f"{BEAST} date=1907-04-04", "card 5H", "card 6D", "roll 5", "card QS"),
    "book": ("begin english-eerie book resolve=3", "card 5H", "card 6D"),
    "journal": ("begin journal left=Hope=10", "card XR", "card KS", "roll d6", "day", "card 10D"),
    "zener": ("begin zener", "join Ann fight=3 flee=2 think=1", "test Ann flee mark=cross", "draw"),
    "silence": ("begin silence", "join Ann move=1 fight=2 think=0 hide=3"),
    "dreamlands": ("begin dreamlands", "join Ann playbook=agent intellect=1 rigor=0"),
}


@pytest.fixture
def check(tmp_path):
    checker = need("epubcheck", "epubcheck")
    # Debian's is a bare jar, which runs by itself only where the kernel has been taught to.
    command = (
        [need("java", "default-jre-headless"), *QUICK_START, "-jar"] if is_zipfile(checker) else []
    )

    def check(told, **options):
        (book := tmp_path / "tale.epub").write_bytes(exported(told, "epub", True, **options))
        run = subprocess.run(
            [*command, checker, "--failonwarnings", book], capture_output=True, text=True
        )
        assert run.returncode == 0, run.stderr
        assert "No errors or warnings" in run.stdout

    return check


@pytest.mark.parametrize("game", [*GAMES, "book"])
def test_every_game(check, evening, game):
    evening.play(*PLAYS[game], "write Not a sound.")
    told = journal_of(evening.store, None)
    check(replace(told, pages=(replace(told.pages[0], photos=PHOTOS), *told.pages[1:])))


def test_words_only_with_photographs_set_aside(check):
    check(illustrated(author="Zoë", language="pt-br"), words_only=True)


@pytest.mark.parametrize("markdown", [False, True])
def test_awkward_text_everywhere(check, markdown):
    who = Person(AWKWARD, AWKWARD, AWKWARD)
    scene = Scene("k", AWKWARD, AWKWARD, AWKWARD, (AWKWARD,), (AWKWARD,), AWKWARD, (who,))
    links = "\n".join(f"[a]({address}) <{address}>" for address in ADDRESSES.split())
    pages = Page(scene, f"{AWKWARD}\n{links}"), *journal_with(hostile_entries(3, 300)).pages
    names = dict.fromkeys(("title", "author", "subtitle", "credit"), AWKWARD)
    check(tale(*pages, cast=(who,), sheets=(Sheet(AWKWARD, AWKWARD),), **names), markdown=markdown)


def test_an_empty_tale(check):
    check(tale(title="\ufffc", author="\ufffc", subtitle="", credit="", begun=""))
