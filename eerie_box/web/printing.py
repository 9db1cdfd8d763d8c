"""The printables, as `eerie-box print` makes them."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from eerie_box.games.commands import keyword
from eerie_box.games.english_eerie.library import all_scenarios, find_scenario, scenario_id
from eerie_box.paper.printables import OPTIONS, PAPER, PRINTABLES, Option
from eerie_box.store.own_files import read_own_files
from eerie_box.web.downloads import Downloads
from eerie_box.web.messages import answer

SHEET = "scenario"
NO = ("no", "false", "off", "0")


class Printing:
    def __init__(self, data: Path, downloads: Downloads) -> None:
        self._data = data
        self._downloads = downloads
        self.routes = [Route("/api/print", self.listing), Route("/api/print/{name}.pdf", self.pdf)]

    def listing(self, request: Request) -> Response:
        printables = [
            {"name": name, "about": about, "options": [o._asdict() for o in OPTIONS.get(name, ())]}
            for name, (_, about) in PRINTABLES.items()
        ]
        scenarios = all_scenarios(read_own_files(self._data))
        titles = [{"name": name, "title": each.title} for name, each in scenarios.items()]
        return answer({"printables": printables, "papers": PAPER.choices, "scenarios": titles})

    async def pdf(self, request: Request) -> ASGIApp:
        name, asked = request.path_params["name"], request.query_params
        if name != SHEET and name not in PRINTABLES:
            raise HTTPException(404, f"The box prints only {', '.join(PRINTABLES)} and {SHEET}.")
        arguments = ["print", name, "--output=-", *_flags([PAPER, *OPTIONS.get(name, ())], asked)]
        if name == SHEET:
            scenario = asked.get("name", "")
            find_scenario(scenario, read_own_files(self._data))  # refuses at once, and says why
            arguments += [f"--data={self._data}", "--", scenario_id(scenario)]
        return self._downloads.make(arguments, f"eerie-{name}.pdf")


def _flags(options: list[Option], asked: Mapping[str, str]) -> Iterator[str]:
    for name, _, choices in options:
        if name in asked and choices:
            yield f"--{name}={keyword(asked[name], f'The {name}', choices)}"
        elif asked.get(name, "no").lower() not in NO:
            yield f"--{name}"
