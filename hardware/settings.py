"""What every driver's table in the config file has in common."""

from typing import Annotated, NamedTuple

import msgspec

from hardware.ports import Part

Pin = Annotated[int, msgspec.Meta(ge=0, le=27)]
"""A GPIO by its BCM number."""


class Claim(NamedTuple):
    """Something that a part needs, such as "GPIO17", and the config key that asks for it."""

    key: str
    resource: str
    shared: bool = False
    """True for the wires of a bus, which other parts on the same bus also use."""


class PartSettings(
    msgspec.Struct, tag_field="kind", forbid_unknown_fields=True, frozen=True, kw_only=True
):
    def build(self) -> Part:
        """Make the driver. It is imported only now, so that unused drivers cost nothing."""
        raise NotImplementedError

    def claims(self) -> list[Claim]:
        return []
