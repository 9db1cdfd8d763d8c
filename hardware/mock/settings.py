"""`kind = "mock"`, which any part's table may say."""

from typing import ClassVar

from hardware.mock.inputs import MockButtons, MockScanner
from hardware.mock.outputs import MockCandles, MockCounters, MockSpeaker
from hardware.settings import PartSettings


class _Virtual(PartSettings, frozen=True):
    is_virtual: ClassVar[bool] = True


class MockScannerSettings(_Virtual, tag="mock", frozen=True):
    def build(self) -> MockScanner:
        return MockScanner()


class MockButtonsSettings(_Virtual, tag="mock", frozen=True):
    def build(self) -> MockButtons:
        return MockButtons()


class MockCandlesSettings(_Virtual, tag="mock", frozen=True):
    def build(self) -> MockCandles:
        return MockCandles()


class MockLightsSettings(_Virtual, tag="mock", frozen=True):
    def build(self) -> MockCandles:
        return MockCandles()


class MockCountersSettings(_Virtual, tag="mock", frozen=True):
    def build(self) -> MockCounters:
        return MockCounters()


class MockSpeakerSettings(_Virtual, tag="mock", frozen=True):
    def build(self) -> MockSpeaker:
        return MockSpeaker()
