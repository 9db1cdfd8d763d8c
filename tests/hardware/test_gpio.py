import sys
from contextlib import closing
from pathlib import Path

import pytest
from gpiozero import PinUnknownPi

from hardware.buttons.settings import GpioButtonsSettings
from hardware.candles.settings import GpioCandlesSettings
from hardware.counters.settings import LedCountersSettings, Tm1637Settings
from hardware.ports import PartError

# Each has claimed another pin by the time it comes to GPIO6.
any_driver = pytest.mark.parametrize(
    "settings",
    [
        GpioButtonsSettings(d10=5, back=6),
        GpioCandlesSettings(pins=(5, 6)),
        LedCountersSettings(left=(5,), right=(6,)),
        Tm1637Settings(),
    ],
    ids=lambda settings: type(settings).__name__,
)
BUTTONS = GpioButtonsSettings()


def fault_of(settings):
    with closing(settings.build()) as part, pytest.raises(PartError) as caught:
        part.open()
    assert "\n" not in str(caught.value)
    return caught.value


@any_driver
@pytest.mark.parametrize(
    ("label", "owner"),
    [("lg", "another eerie-box"), ("spi0 CS0", "spi0 CS0"), ("", "a kernel driver")],
)
def test_a_busy_pin_is_named_with_its_owner(lgpio, settings, label, owner):
    lgpio.others[6] = label
    problem = fault_of(settings).problem
    assert problem.startswith("GPIO6 is in use by")
    assert owner in problem


def test_a_pin_that_was_busy_opens_once_it_is_free(lgpio):
    settings = GpioCandlesSettings(pins=(5, 6))
    lgpio.others[6] = "lg"
    faults = [fault_of(settings), fault_of(settings)]  # A keeper holds on to its fault too.
    assert str(faults[0]) == str(faults[1])
    lgpio.others.clear()
    with closing(settings.build()) as candles:
        candles.open()
        candles.show([1, 1])
        assert lgpio.light(6) == 1


@any_driver
def test_a_pin_used_twice(bench, settings):
    with closing(GpioButtonsSettings(d10=6).build()) as first:
        first.open()
        assert fault_of(settings).problem == "GPIO6 is used twice"


@any_driver
def test_not_a_pi(pi, mocker, settings):
    mocker.patch("gpiozero.pins.local.get_pi_revision", side_effect=PinUnknownPi)
    assert "not a Raspberry Pi" in fault_of(settings).problem


def test_a_missing_group(lgpio):
    lgpio.may_open = False
    assert "gpio group" in fault_of(BUTTONS).fix


@pytest.mark.parametrize("module", [None, object()], ids=["missing", "empty"])
def test_an_unusable_lgpio(pi, monkeypatch, module):
    monkeypatch.setitem(sys.modules, "lgpio", module)
    assert "`pi` extra" in fault_of(BUTTONS).fix


def test_lgpio_makes_its_fifo_elsewhere_and_leaves_nothing(pi, monkeypatch, tmp_path):
    (tmp_path / "lgpio.py").write_text(
        "import os\nos.mkfifo('.lgd-nfy0')\nraise ImportError(f'<{os.getcwd()}>')"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    folder = Path(fault_of(BUTTONS).problem.split("<")[1].split(">")[0])
    assert not folder.exists()
    assert Path.cwd() == tmp_path


def test_the_users_choice_of_factory_is_honoured(pi, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.delenv("GPIOZERO_MOCK_PIN_CLASS", raising=False)
    with closing(BUTTONS.build()) as buttons:
        buttons.open()
    assert "GPIOZERO_MOCK_PIN_CLASS=mockpwmpin" in fault_of(GpioCandlesSettings()).fix


def test_a_factory_that_does_not_exist(pi, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mok")
    assert "'mok'" in fault_of(BUTTONS).problem
