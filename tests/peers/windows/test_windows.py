"""Real Windows Python, in Wine, started as the README says."""

import getpass
import json
import shutil
import signal
import socket
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from firmware_bridge.emulators.pn532 import Pn532Emulator
from tests.cli.test_data_folder import STORE
from tests.peers.windows.wheels import MACS, WINDOWS, WINDOWS_ON_ARM
from tests.peers.windows.wine import PATIENCE, Window
from tests.support.bridge.pico import Pico
from tests.support.bridge.tale import LAPTOP, LaptopBuild
from tests.support.evening import BEAST
from tests.support.programs import need
from tests.support.visitor import A_MOMENT
from tests.support.waiting import until

WORDS = "Żywia’s letter — “don’t come” 🕯"
STICKER = "04A1B2C3D4E580"
IMPORT_ALL = """
import importlib, pkgutil, eerie_box
EXTRAS = ("piper_worker", "network.manager")
for found in pkgutil.walk_packages(eerie_box.__path__, "eerie_box."):
    if not found.name.endswith(("__main__", *EXTRAS)) and ".mqtt." not in found.name:
        importlib.import_module(found.name)
print("all imported")
"""


@pytest.fixture(autouse=True)
def _patience(mocker):
    mocker.patch("tests.support.process.PATIENCE", PATIENCE / 4)
    mocker.patch("tests.support.waiting.PATIENCE", PATIENCE / 4)


def address_in(window):
    return window.line().removeprefix("The box is lit at ")


def tale_of(laptop, data):
    return json.loads(laptop.eerie_box("export", "--format=json", "--data", data, encoding="utf-8"))


def tap(control):
    """Not so soon that the page takes it for a double tap."""
    control.wait_for(state="attached")
    control.page.wait_for_timeout(2 * A_MOMENT)
    control.click()


def make_moves(page, most):
    """Always the first on offer, until the tale has ended."""
    room = page.locator(".room")
    for _ in range(most):
        if page.get_by_role("link", name="Read and keep the journal").count():
            return
        turn = room.get_attribute("data-turn")
        tap(page.locator(".moves .first"))
        expect(room).not_to_have_attribute("data-turn", turn)


def test_a_whole_tale_in_a_browser_with_a_kill_and_a_restart(laptop, data, browser):
    page = browser.new_context(reduced_motion="reduce").new_page()
    page.set_default_timeout(PATIENCE * 100)
    entry = page.get_by_label("Your journal entry")
    with Window(laptop, "--no-browser", "--port=0", "--data", data) as window:
        page.goto(url := address_in(window))
        page.get_by_role("link", name="English Eerie").first.click()
        tap(page.get_by_text("3 Resolve, 7 Spirit"))
        tap(page.get_by_role("button", name="Begin the tale", exact=True))
        with page.expect_response("**/writing"):
            entry.fill(WORDS)
        make_moves(page, 8)
        cards = page.locator(".laid .card").count()
        assert "already using" in laptop.eerie_box("--terminal", "--data", data, status=2)
    killed = tale_of(laptop, data)
    assert (len(killed["state"]["cards"]), killed["pages"][0]["writing"]) == (cards, WORDS)

    port = url.rstrip("/").rpartition(":")[2]
    with Window(laptop, "--no-browser", "--port", port, "--data", data) as window:
        page.goto(address_in(window))
        expect(page.locator(".laid .card")).to_have_count(cards)
        make_moves(page, 200)
        tap(page.get_by_role("link", name="Read and keep the journal").first)
        with page.expect_download() as download:
            tap(page.get_by_role("button", name="Markdown").first)
        assert WORDS in download.value.path().read_text(encoding="utf-8")
        window.signal(signal.SIGINT)
        assert window.process.wait(PATIENCE) == 0
    assert not list(data.glob("tales.db-*"))
    ended = tale_of(laptop, data)
    assert (ended["ended"], ended["state"]["cards"][:cards]) == (True, killed["state"]["cards"])


def test_commands_beside_a_running_box(laptop, data, tmp_path):
    backup, book = tmp_path / "copie de sûreté.db", tmp_path / "mon récit.pdf"
    with Window(laptop, "run", "--json", "--script", "-", "--data", data) as box:
        box.line()
        for line in (f"{BEAST} name=Żywia", "card 4H", f"write {WORDS}"):
            box.type(line)
            assert json.loads(box.line())["ok"]
        laptop.eerie_box("cards", "bind", STICKER, "5H", "--data", data)
        assert "Enrolled tags: 1" in laptop.eerie_box("backup", backup, "--data", data)
        box.type("write This is not in the backup.")
        box.line()
        laptop.eerie_box("restore", backup, "--data", data)
        verdict = laptop.eerie_box("doctor", "--data", data, status=1)  # it has no parts
        assert "The running service" in verdict
        assert "Undamaged" in verdict
        laptop.eerie_box("export", "--format=pdf", "-o", book, "--data", data)
    assert book.read_bytes().startswith(b"%PDF")
    assert tale_of(laptop, data)["pages"][-1]["writing"] == WORDS
    assert "Mes contes é ? #1" in " ".join(verdict.split())


def test_a_caller_without_the_password_is_told_nothing_and_changes_nothing(laptop, data):
    with Window(laptop, "run", "--json", "--script", "-", "--data", data) as box:
        box.line()
        card = max(laptop.profile.glob("*/.eerie-box-running/*"), key=lambda f: f.stat().st_mtime)
        port = int.from_bytes(card.read_bytes()[-2:])
        with socket.create_connection(("127.0.0.1", port), PATIENCE) as caller:
            caller.sendall(f"POST / HTTP/1.1\r\nHost: localhost\r\n\r\n{BEAST}\n".encode())
            with suppress(ConnectionResetError):
                assert caller.recv(1) == b""
        assert "no tales yet" in laptop.eerie_box("tales", "--data", data)


def test_tales_leave_the_stores_python_once_its_box_has_stopped(laptop):
    home = laptop.profile / getpass.getuser()
    packages = home / "AppData" / "Local" / "Packages"
    for earlier_run in (packages, *home.glob(".eerie-box*")):
        shutil.rmtree(earlier_run, ignore_errors=True)
    old = home / "AppData" / "Local" / STORE
    with Window(laptop, "run", "--json", "--script", "-", "--data", old) as box:
        box.line()
        for line in (BEAST, f"write {WORDS}"):
            box.type(line)
            assert json.loads(box.line())["ok"]
        assert "already using" in laptop.eerie_box("tales", status=2)
    (old / "scenarios").mkdir(exist_ok=True)
    (old / "scenarios" / "mine.toml").touch(0o444)
    assert "They are now in" in laptop.eerie_box("tales")
    shutil.rmtree(packages)
    assert WORDS in laptop.eerie_box("export", encoding="utf-8")
    assert (home / ".eerie-box" / "scenarios" / "mine.toml").exists()


def test_a_damaged_file_is_mended(laptop, data):
    laptop.eerie_box(
        "--terminal", "--data", data, stdin=f"{BEAST}\r\nwrite {WORDS}\r\n", encoding="utf-8"
    )
    (data / "tales.db").write_bytes(b"nonsense" * 1000)
    said = laptop.eerie_box("--terminal", "--data", data, encoding="utf-8")
    assert "damaged-1.db" in said
    assert tale_of(laptop, data)["pages"][0]["writing"] == WORDS


def test_printing(laptop, tmp_path):
    laptop.eerie_box("print", "buttons", "-o", tmp_path / "à imprimer.pdf")
    assert (tmp_path / "à imprimer.pdf").read_bytes().startswith(b"%PDF")


def test_every_module_imports(laptop):
    assert "all imported" in laptop.in_venv("-c", IMPORT_ALL)


def lay_a_card(box, reader):
    box.line()
    for line in (BEAST, f"bind {STICKER} 5H"):
        box.type(line)
        assert json.loads(box.line())["ok"]
    reader.lay(STICKER)
    reply = json.loads(box.line())
    assert (reply["source"], reply["state"]["cards"]) == ("scanner", ["5H"])


def test_a_reader_on_a_com_port(laptop, data, tmp_path):
    (config := tmp_path / "box.toml").write_text('[scanner]\nkind = "pn532"\nport = "COM21"\n')
    with Pn532Emulator() as reader:
        laptop.plug_in("COM21", reader.port)
        with Window(
            laptop, "run", "--json", "--script=-", "--config", config, "--data", data
        ) as box:
            until(lambda: reader.searches > 3)
            lay_a_card(box, reader)


def test_the_laptop_build_on_a_com_port(laptop, data, tmp_path):
    config = tmp_path / "box.toml"
    config.write_text(LAPTOP.read_text().replace("[bridge]", '[bridge]\nport = "COM22"'))
    with Pico(need("micropython", "micropython, or conda-forge's")) as pico:
        build = LaptopBuild(pico.wiring)
        laptop.plug_in("COM22", pico.port)
        with Window(
            laptop, "run", "--json", "--script=-", "--config", config, "--data", data
        ) as box:
            until(lambda: any(build.candles.light))
            lay_a_card(box, build.reader)
            until(lambda: build.digits.text.strip())


@pytest.mark.parametrize("platform", [WINDOWS, *MACS], ids=lambda platform: platform.tag)
def test_every_dependency_has_a_wheel(platform, tmp_path):
    platform._replace(python="3.13").download(tmp_path, "pyscard")
    assert any(tmp_path.glob("msgspec-*.whl"))


def test_on_arm_all_but_the_pdfs_library_has_a_wheel(tmp_path):
    WINDOWS_ON_ARM.download(tmp_path)
    assert any(tmp_path.glob("msgspec-*win_arm64.whl"))
