"""The case put together from the exported files, with a stand-in for each bought part."""

import json
from collections import defaultdict
from functools import cache
from typing import Any, NamedTuple

import trimesh
from manifold3d import Manifold

from hardware.enclosure.export import HERE, as_solid, file_name

LISTINGS: dict[str, Any] = json.loads((HERE / "assembly.json").read_text())


class Piece(NamedTuple):
    part: str
    finish: str
    place: list[list[float]]
    exploded: list[float]
    layers: int
    """Of ply, or 0 for a part that is not flat."""
    shape: Manifold
    """As it prints."""

    @property
    def placed(self) -> Manifold:
        return self.shape.transform(self.place[:3])


@cache
def printed(name: str) -> Manifold:
    return as_solid(trimesh.load_mesh(HERE / "stl" / f"{name}.stl"))


def pieces(variant: str) -> list[Piece]:
    build = variant.split()[0]
    rows = LISTINGS[variant]["pieces"]
    return [Piece._make([*row, printed(file_name(row[0], build))]) for row in rows]


def bought(variant: str) -> dict[str, Manifold]:
    parts: dict[str, Manifold] = defaultdict(Manifold)
    for name, shape, place, (x, y, z) in LISTINGS[variant]["bought"]:
        if shape == "box":
            solid = Manifold.cube((x, y, z)).translate((-x / 2, -y / 2, 0))
        else:
            solid = Manifold.cylinder(z, x / 2, quality=16)
        parts[name] += solid.transform(place[:3])
    return dict(parts)
