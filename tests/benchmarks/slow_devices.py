"""How late the candles' driver gets its frames beside one slow device and one that is absent."""

import time
from itertools import pairwise
from statistics import quantiles

from eerie_box.ambience.flame_loop import PERIOD
from eerie_box.config import Config
from hardware.mock.settings import MockCandlesSettings
from tests.benchmarks.figures import Figure, ms, scratch, serving

ROUNDS, SECONDS = 3, 5
SLOW_FRAME = 0.1


def lateness(with_company):
    """By how much each gap between two calls of the driver is longer than a frame."""
    config = Config(candles=(MockCandlesSettings(),) * (3 if with_company else 1))
    with scratch() as data, serving(config, data) as service:
        candles, *others = (device.part for device in service.devices)
        if others:
            others[0].show = lambda levels: time.sleep(SLOW_FRAME)
            others[1].plugged_in = False
        shown = []
        candles.show = lambda levels: shown.append(time.monotonic())
        time.sleep(SECONDS)
    return [later - earlier - PERIOD for earlier, later in pairwise(shown)]


def figures():
    alone, beside = [], []
    for _ in range(ROUNDS):
        alone += lateness(with_company=False)
        beside += lateness(with_company=True)
    calm, loaded = (quantiles(frames, n=100)[98] for frames in (alone, beside))
    detail = f"{ms(loaded)}, {ms(calm)}; {len(beside) / ROUNDS / SECONDS:.1f} frames a second"
    yield Figure("Beside slow and absent candles, p99 ms more", 1000 * (loaded - calm), 2, detail)
