import termios

import pytest
import serial

from firmware_bridge.emulators import EmulatedPort
from firmware_bridge.link import LinkError, SerialLink


@pytest.fixture
def far_end():
    with EmulatedPort() as port:
        yield port


@pytest.fixture
def link(far_end):
    link = SerialLink(far_end.port, 9600)
    link.open()
    yield link
    link.close()


def test_a_read_gives_what_has_come_without_waiting_for_more(link, far_end):
    assert link.read(0) == b""
    far_end.send(b"\r")
    assert link.read(600) == b"\r"


def test_a_dead_port_gives_one_kind_of_error_and_reopens(link, far_end):
    far_end.unplug()
    for action in (lambda: link.read(20), lambda: link.write(b"x"), link.open):
        with pytest.raises(LinkError):
            action()
    far_end.plug_in()
    link.open()
    far_end.send(b"x")
    assert link.read(20) == b"x"


@pytest.mark.parametrize("failure", [OSError(5, "I/O"), serial.SerialException(), termios.error(5)])
def test_every_way_of_dying_is_a_link_error(link, far_end, mocker, failure):
    far_end.send(b"x")
    for method in ("open", "read", "write"):
        mocker.patch.object(serial.Serial, method, side_effect=failure)
    for action in (lambda: link.read(20), lambda: link.write(b"x"), link.open):
        with pytest.raises(LinkError):
            action()


def test_a_closed_link_fails_the_same_way(link):
    link.close()
    with pytest.raises(LinkError):
        link.read(0)
