import subprocess
import sys
from typing import get_args, get_type_hints

import msgspec
import pytest

from firmware_bridge.keyboard import KEY_MAPS
from hardware.scanners.settings import ScannerSettings, WedgeSettings


def settings(**table):
    return msgspec.convert(table, ScannerSettings)


@pytest.mark.parametrize("kind", ["pn532", "em4100", "lines"])
def test_only_the_header_uart_claims_pins(kind):
    claims = settings(kind=kind, port="/dev/ttyAMA0").claims()
    assert [claim.resource for claim in claims] == ["GPIO14", "GPIO15"]
    assert settings(kind=kind, port="/dev/ttyUSB0").claims() == []


@pytest.mark.parametrize(
    ("table", "named"),
    [
        ({"kind": "pn532"}, "port"),
        ({"kind": "pn532", "port": ""}, "port"),
        ({"kind": "pn532", "port": "p", "retries": 255}, "retries"),
        ({"kind": "em4100", "port": "p", "baud": 9600}, "baud"),
        ({"kind": "lines", "port": "p", "format": "octal"}, "format"),
        ({"kind": "wedge", "device": "d", "layout": "dvorak"}, "layout"),
        ({"kind": "wedge", "device": "/dev/input/event0"}, "by-id"),
    ],
)
def test_a_bad_table_is_refused(table, named):
    with pytest.raises(msgspec.ValidationError, match=named):
        settings(**table)


def test_every_layout_can_be_configured():
    assert set(get_args(get_type_hints(WedgeSettings)["layout"])) == set(KEY_MAPS)


def test_the_settings_import_no_driver():
    script = "import sys, hardware.scanners.settings; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"serial", "evdev", "firmware_bridge"} & set(modules)
