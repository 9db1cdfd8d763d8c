"""The last word in gentle mode, whatever the flames, moods and cues add up to."""

from eerie_box.ambience.flame import FRAME_RATE

SMALL_CHANGE = 0.09
"""WCAG calls it a flash when light moves by a tenth of its full scale and then as far back."""
LARGEST_STEP = 0.012


class FlashGuard:
    """Follows a level, but after a large change makes no large change back for a second."""

    def __init__(self, level: float) -> None:
        self._level = self._furthest = level
        self._heading = 1
        self._wait = 0

    def follow(self, wanted: float) -> float:
        level = self._level + max(-LARGEST_STEP, min(LARGEST_STEP, wanted - self._level))
        retreat = (self._furthest - level) * self._heading
        if retreat < 0:
            self._furthest, self._wait = level, FRAME_RATE
        elif self._wait:
            self._wait -= 1
            if retreat > SMALL_CHANGE:
                level = self._furthest - SMALL_CHANGE * self._heading
        elif retreat > SMALL_CHANGE:
            self._heading = -self._heading
            self._furthest, self._wait = level, FRAME_RATE
        self._level = level
        return level
