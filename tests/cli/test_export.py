import errno
import json
import os
import re
import subprocess
import sys

import pypdfium2
import pytest
from click.testing import CliRunner

from eerie_box.cli import main
from tests.support.journals import pdf_pages

SCRIPT = """
begin english-eerie detox resolve=3 spirit=7
begin english-eerie beast-on-the-moor resolve=3 spirit=7 name=Zoë
write I *really* came.
card 6D
roll 5
write The café at Łódź.
card 7S
write Second thoughts.
undo
"""


def eerie_box(*words, **options):
    command = [sys.executable, "-m", "eerie_box", *words]
    return subprocess.run(command, check=True, capture_output=True, timeout=120, **options).stdout


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    eerie_box("run", "--simulate", "--script", "-", "--data", folder, input=SCRIPT.encode())
    return folder


def export(data, *words):
    arguments = map(str, ["export", "--data", data, *words])
    return CliRunner().invoke(main, list(arguments), catch_exceptions=False)


def test_the_latest_tale_goes_to_standard_output_with_what_was_set_aside(data):
    told, set_aside = export(data, "--format", "md").stdout.split("## Set aside")
    assert told.startswith("# The Beast on the Moor\n")
    assert "Target 6" in told
    assert "The café at Łódź." in told
    assert "Second thoughts." in set_aside


def test_a_tale_by_its_number(data):
    assert json.loads(export(data, 1, "--format", "JSON").stdout)["title"] == "Detox"


def test_no_mechanics(data):
    assert "Target 6" not in export(data, "--no-mechanics").stdout


def test_words_only(data):
    text = export(data, "--words-only").stdout
    assert "The café at Łódź." in text
    assert not [line for line in text.splitlines() if line.startswith(">")]


def test_markdown_is_read_only_when_asked_for(data):
    assert "<em>really</em>" in export(data, "--markdown", "--format=html").stdout
    assert "*really*" in export(data, "--format=html").stdout


def test_progress_is_told_only_to_those_who_ask_or_watch(data):
    assert export(data, "--format=pdf").stderr == ""
    lines = export(data, "--format=pdf", "--progress").stderr.splitlines()
    percents = [int(line.removesuffix("%")) for line in lines]
    assert percents == sorted(percents)
    assert percents[0] < percents[-1] < 100


def test_a_waiting_terminal_sees_progress_which_is_then_wiped(data, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("eerie_box.cli.export.PROGRESS_DELAY", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    main(["export", f"--data={data}", "-o", str(tmp_path / "a.pdf")], standalone_mode=False)
    *_, last, wipe, after = capsys.readouterr().err.split("\r")
    assert last.startswith("Setting the pages: ")
    assert (wipe, after) == (" " * len(last), "")


def test_a_pdf_can_be_piped(data):
    assert "Zoë" in pdf_pages(export(data, "--format", "pdf").stdout_bytes)[0]


def test_a_booklet_is_a_pdf_and_comes_with_the_edge_to_flip_on(data):
    made = export(data, "--booklet", "--paper", "Letter")
    assert pypdfium2.PdfDocument(made.stdout_bytes)[0].get_size() == pytest.approx((792, 612))
    assert "short edge" in made.stderr


def test_letters_that_the_type_lacks_are_named_before_any_page_is_set(evening, tmp_path):
    evening.play("begin english-eerie detox resolve=3 spirit=7", "write Mr 李 lit a 🕯️.")
    made = export(evening.data, "--format=pdf", "--progress")
    assert re.match(r".* lacks 李 and 🕯, so 李 prints as \[U\+674E\].*EPUB", made.stderr)
    assert made.stdout_bytes.startswith(b"%PDF")
    refused = export(evening.data, "--every-letter", "-o", tmp_path / "a.pdf")
    assert (refused.exit_code, (tmp_path / "a.pdf").exists()) == (3, False)
    assert export(evening.data, "--every-letter", "--format=html").stderr == ""


def test_it_is_utf_8_whatever_the_locale(data):
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    assert "Łódź".encode() in eerie_box("export", "--data", data, env=ascii_only)


@pytest.mark.parametrize(
    ("name", "words", "start"),
    [
        ("tale.HTM", (), b"<!doctype html>"),
        ("tale.epub", (), b"PK"),
        ("tale.markdown", ("--format", "md"), b"# The Beast"),
        ("tale", (), b"# The Beast"),
        ("Mr. Lee, 31.10.2026", (), b"# The Beast"),
        ("tale.txt", ("--format", "json"), b"{"),
    ],
)
def test_the_files_name_chooses_the_format_unless_one_is_given(data, tmp_path, name, words, start):
    assert export(data, "-o", tmp_path / name, *words).output == ""
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("name", "words", "why"),
    [
        ("tale.docx", (), "no docx format. End the name in md, html, pdf, epub or json"),
        ("tale.epub", ("--booklet",), "always a PDF"),
        ("tale.pdf", ("--paper", "letter"), "goes with --booklet"),
        ("tale.txt", (), "no txt format"),
        ("tale.PDF", ("--format", "md"), "is named as pdf"),
    ],
)
def test_a_name_that_promises_another_format_is_refused(data, tmp_path, name, words, why):
    refused = export(data, "-o", tmp_path / name, *words)
    assert refused.exit_code == 2
    assert why in refused.stderr
    assert not (tmp_path / name).exists()


def test_a_private_file_behind_a_link_stays_private_and_linked(data, tmp_path):
    file, link = tmp_path / "tale.md", tmp_path / "link.md"
    file.touch(0o600)
    link.symlink_to(file)
    export(data, "-o", link)
    assert file.read_bytes().startswith(b"# The Beast")
    assert file.stat().st_mode & 0o777 == 0o600


def test_a_pipe_is_written_to_and_not_replaced(data, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        export(data, "-o", pipe)
        assert reader.read().startswith(b"# The Beast")


@pytest.mark.parametrize(("tale", "message"), [(99, "99"), (1, "No space left")])
def test_a_failed_export_leaves_the_old_file_alone(data, tmp_path, mocker, tale, message):
    mocker.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device"))
    (tmp_path / "tale.md").write_text("last week's")
    failed = export(data, tale, "-o", tmp_path / "tale.md")
    assert failed.exit_code == 1
    assert message in failed.stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["last week's"]


def test_a_missing_folder_is_named(data, tmp_path):
    assert "Cannot write" in export(data, "-o", tmp_path / "nowhere/tale.md").stderr


def test_with_no_tales_nothing_is_created(tmp_path):
    failed = export(tmp_path / "data")
    assert (failed.exit_code, failed.stdout) == (1, "")
    assert "no tales" in failed.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("begin zener\njoin Ann fight=3 flee=2 think=1\ntest Ann flee mark=cross\ndraw", "Flee 2"),
        ("begin silence\njoin Ann move=1 fight=2 think=0 hide=3", "Hide 3"),
        ("begin dreamlands\njoin Ann playbook=agent intellect=1 rigor=0", "Strain 0"),
    ],
    ids=["zener", "silence", "dreamlands"],
)
def test_the_other_games_export_with_their_sheets(tmp_path, script, expected):
    lines = f"{script}\nwrite Not a sound.\n".encode()
    eerie_box("run", "--simulate", "--script", "-", "--data", tmp_path, input=lines)
    for text in (
        export(tmp_path, "--format", "md").stdout,
        export(tmp_path, "--format", "html").stdout,
        " ".join(pdf_pages(export(tmp_path, "--format", "pdf").stdout_bytes)),
    ):
        tale, sheets = text.rsplit("Characters", 1)
        assert "Not a sound." in tale
        assert expected in sheets
