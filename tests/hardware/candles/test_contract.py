"""What every Candles driver must do, judged by the light that comes out."""

from statistics import fmean
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hardware.candles.settings import GpioCandlesSettings, Pca9685Settings, Ws2812Settings
from hardware.mock import MockCandles

DARK = [0, 0, 0, 0]
REAL = ["pca9685", "gpio on mock pins", "gpio on lgpio", "ws2812", "ws2812 rings"]
real_only = pytest.mark.parametrize("rig", REAL, indirect=True)


def wire_up(kind, request):
    """A way to build the driver, a way to see its light, and its steps from dark to full."""
    if kind == "mock":
        mock = MockCandles()
        return lambda: mock, lambda: list(mock.levels), 1e9
    if kind == "gpio on lgpio":
        lgpio = request.getfixturevalue("lgpio")
        return GpioCandlesSettings().build, lambda: [*map(lgpio.light, (12, 13, 16, 26))], 2500
    bench = request.getfixturevalue("bench")
    if kind == "pca9685":
        table, model, steps = Pca9685Settings(), bench.pca9685(), 4096
    elif kind == "ws2812":
        table, model, steps = Ws2812Settings(), bench.pixels(), 255
    elif kind == "ws2812 rings":
        table, model, steps = Ws2812Settings(pixels=12, milliamps=1500), bench.pixels(48), 255
        return table.build, lambda: [fmean(model.light[n : n + 12]) for n in (0, 12, 24, 36)], steps
    else:
        table, model, steps = GpioCandlesSettings(), bench.leds(12, 13, 16, 26), 1e9
    return table.build, lambda: model.light, steps


@pytest.fixture(params=["mock", *REAL])
def rig(request):
    build, light, steps = wire_up(request.param, request)
    rig = SimpleNamespace(candles=build(), build=build, light=light, error=0.501 / steps)
    yield rig
    rig.candles.close()


def test_candles_open_dark(rig):
    rig.candles.open()
    assert rig.light() == DARK


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=30)
@given(levels=st.lists(st.floats(0, 1), min_size=4, max_size=4))
def test_light_is_linear_to_within_half_a_step(rig, levels):
    rig.candles.close()
    rig.candles.open()
    rig.candles.show(levels)
    assert rig.light() == pytest.approx(levels, abs=rig.error)


def test_nought_is_dark_and_one_is_full(rig):
    rig.candles.open()
    for levels in ([1, 0, 0, 1], [0, 1, 1, 0]):
        rig.candles.show(levels)
        assert rig.light() == levels


def test_a_dim_flame_moves_in_less_than_whole_percents(rig):
    rig.candles.open()
    rig.candles.show([0.004, 0.008, 0.012, 0.016])
    assert len({0, *rig.light()}) == 5


def test_close_darkens_and_may_come_at_any_time(rig):
    rig.candles.close()
    for _ in range(2):
        rig.candles.open()
        rig.candles.show([1, 1, 1, 1])
        assert rig.light() == [1, 1, 1, 1]
        rig.candles.close()
        rig.candles.close()
        assert rig.light() == DARK


@real_only
def test_levels_out_of_range_are_clipped(rig):
    rig.candles.open()
    rig.candles.show([1.7, -0.2, float("nan"), float("inf")])
    assert rig.light() == [1, 0, 0, 1]


@real_only
def test_spare_levels_are_dropped_and_missing_ones_are_dark(rig):
    rig.candles.open()
    rig.candles.show([1] * 6)
    assert rig.light() == [1, 1, 1, 1]
    rig.candles.show([1])
    assert rig.light() == [1, 0, 0, 0]


@pytest.mark.parametrize("rig", ["pca9685", "ws2812"], indirect=True)
def test_open_then_close_puts_out_what_a_killed_process_left_lit(rig):
    killed = rig.build()
    killed.open()
    killed.show([0.5] * 4)
    rig.candles.open()
    rig.candles.close()
    assert rig.light() == DARK
