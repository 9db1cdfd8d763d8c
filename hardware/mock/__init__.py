"""A stand-in for every port. The virtual box runs on these, and so do the tests."""

from hardware.mock.inputs import MockButtons, MockScanner
from hardware.mock.outputs import MockCandles, MockCounters, MockSpeaker
from hardware.mock.part import MockPart

__all__ = ["MockButtons", "MockCandles", "MockCounters", "MockPart", "MockScanner", "MockSpeaker"]
