"""Ways to look at a run of frames."""

from random import Random

import numpy as np

from eerie_box.ambience.candlelight import Candlelight
from eerie_box.ambience.flame import FRAME_RATE
from eerie_box.games.view import Mood


def lit(seed=0, gentle=False, **mood):
    candlelight = Candlelight(Random(seed), gentle)
    candlelight.set_mood(Mood(**mood))
    return candlelight


def watch(candlelight, seconds):
    """A row for each frame, and a column for each candle."""
    return np.array([candlelight.frame() for _ in range(round(seconds * FRAME_RATE))])


def flashes(levels, full_scale):
    """Whether any one second holds a rise and a fall, in either order, each of a tenth of scale.

    WCAG excuses changes that stay above 0.8 of the scale, and allows three flashes. This does not.
    """
    seconds = np.lib.stride_tricks.sliding_window_view(levels, FRAME_RATE + 1)
    for side in (seconds, -seconds):
        rise = side - np.minimum.accumulate(side, axis=1)
        fall = side - np.minimum.accumulate(side[:, ::-1], axis=1)[:, ::-1]
        if np.minimum(rise, fall).max() >= 0.1 * full_scale:
            return True
    return False
