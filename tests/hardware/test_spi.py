import struct

import pytest

from hardware import spi
from hardware.ports import PartError


@pytest.fixture
def device(mocker, tmp_path):
    return mocker.patch.object(spi, "DEVICE", tmp_path / "spidev0.0")


def test_the_port_is_set_to_speed_and_unbuffered(device, mocker):
    device.touch()
    ioctl = mocker.patch("hardware.spi.fcntl").ioctl
    with spi.open_port(6_400_000) as port:
        port.write(b"frame")
        assert device.read_bytes() == b"frame"
    # _IOW('k', 4, __u32), from linux/spi/spidev.h.
    request = 1 << 30 | 4 << 16 | ord("k") << 8 | 4
    ioctl.assert_called_once_with(port, request, struct.pack("I", 6_400_000))


def test_spi_that_is_off(device):
    with pytest.raises(PartError, match=r"SPI is off.*do_spi 0"):
        spi.open_port(1)
    assert not device.exists()


def test_a_missing_group(mocker):
    mocker.patch.object(spi, "DEVICE").open.side_effect = PermissionError
    with pytest.raises(PartError, match="spi group"):
        spi.open_port(1)


def test_a_file_that_is_no_spi_port(device):
    device.touch()
    with pytest.raises(PartError, match="does not work"):
        spi.open_port(1)
