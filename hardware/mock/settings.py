"""`kind = "mock"`, which any part's table may say."""

from hardware.mock.inputs import MockButtons, MockScanner
from hardware.mock.outputs import MockCandles, MockCounters, MockSpeaker
from hardware.settings import PartSettings


class MockScannerSettings(PartSettings, tag="mock", frozen=True):
    def build(self) -> MockScanner:
        return MockScanner()


class MockButtonsSettings(PartSettings, tag="mock", frozen=True):
    def build(self) -> MockButtons:
        return MockButtons()


class MockCandlesSettings(PartSettings, tag="mock", frozen=True):
    def build(self) -> MockCandles:
        return MockCandles()


class MockCountersSettings(PartSettings, tag="mock", frozen=True):
    def build(self) -> MockCounters:
        return MockCounters()


class MockSpeakerSettings(PartSettings, tag="mock", frozen=True):
    def build(self) -> MockSpeaker:
        return MockSpeaker()
