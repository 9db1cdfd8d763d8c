import pytest
from click.testing import CliRunner

from eerie_box.cli import main
from eerie_box.games.view import Cue
from eerie_box.sound import wav
from eerie_box.sound.clips import Clips
from eerie_box.sound.engines import Filter, Flite
from eerie_box.table.phrases import stock_phrases
from hardware.speakers.samples import resample
from tests.support.programs import need


@pytest.fixture
def voice(tmp_path):
    def voice(*arguments, config=""):
        (tmp_path / "box.toml").write_text(config)
        paths = ["--config", str(tmp_path / "box.toml"), "--data", str(tmp_path)]
        return CliRunner().invoke(main, ["voice", *paths, *arguments])

    return voice


@pytest.fixture
def flite():
    need("flite", "flite")
    return Flite()


def test_stock_lines_are_rendered_once_into_the_services_cache(voice, flite, tmp_path, mocker):
    mocker.patch("eerie_box.table.phrases.stock_phrases", return_value=["Dusk. Roll.", "Roll."])
    result = voice()
    assert result.exit_code == 0
    assert "2/2" in result.stderr
    assert Clips(tmp_path / "voice").find_sentence(flite, "Dusk.", hushed=False)
    assert len(list((tmp_path / "voice").iterdir())) == 2 + 2 * len(Cue)

    run = mocker.spy(Filter, "run")
    assert voice().exit_code == 0
    run.assert_not_called()


def test_the_stock_lines_come_from_the_games_that_have_prose(tmp_path, mocker):
    mocker.patch("eerie_box.table.phrases.REHEARSALS", 1)
    lines = stock_phrases(tmp_path)
    assert "Lay the red joker, or skip it." in lines
    assert any("Grey Lady" in line for line in lines)
    assert not any(line.startswith("Your journal is open.") for line in lines)


def test_a_test_line_reaches_the_audio_device(voice, flite, tmp_path):
    need("aplay", "alsa-utils")
    config = f"""[speaker]\nkind = "aplay"\ndevice = "file:'{tmp_path}/out',raw" """
    assert voice("--say", "Is anybody there?", config=config).exit_code == 0
    (clip,) = (tmp_path / "voice").iterdir()
    samples, rate = wav.decode(clip.read_bytes())
    assert len(samples) > rate
    assert resample(samples, rate) in (tmp_path / "out").read_bytes()


@pytest.mark.parametrize(
    ("text", "config", "cause"),
    [
        ("Hello", '[voice]\nengine = "none"', "no voice"),
        ("Hello", '[voice]\nengine = "piper"\nmodel = "mine.onnx"', "Piper"),
        ("Hello", '[voice]\nengin = "piper"', "engin"),
        ("Hello", '[speaker]\nkind = "aplay"\ndevice = "nowhere"', "aplay"),
        ("...", '[speaker]\nkind = "mock"', "no words"),
    ],
)
def test_a_failure_names_its_cause(voice, flite, text, config, cause):
    result = voice("--say", text, config=config)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_missing_engine_is_named(voice, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = voice()
    assert result.exit_code == 2
    assert "Flite is not installed" in result.stderr


def test_a_cache_that_cannot_be_written_is_named(voice, tmp_path):
    (tmp_path / "voice").touch()
    result = voice(config='[voice]\nengine = "none"')
    assert result.exit_code == 2
    assert "Cannot keep sounds" in result.stderr
