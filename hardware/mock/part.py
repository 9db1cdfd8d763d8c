"""What all mocks share: they can be opened, closed and unplugged."""

from hardware.ports import PartError


class MockPart:
    """Set `plugged_in` to False to make the part fail as a real one would."""

    def __init__(self) -> None:
        self.plugged_in = True
        self.is_open = False

    def open(self) -> None:
        self._check()
        self.is_open = True

    def close(self) -> None:
        self.is_open = False

    def _check(self) -> None:
        if not self.plugged_in:
            raise PartError("The simulated part is unplugged", "Plug it back in")
