import pypdfium2
import pytest
from starlette.responses import Response

from eerie_box.games.english_eerie.library import EXAMPLE, shipped_file
from eerie_box.paper.printables import PRINTABLES
from eerie_box.web.downloads import Downloads
from tests.support.served import PHONE


def test_a_sheet_of_your_own_scenario_is_made_on_the_paper_asked_for(box):
    mine = shipped_file(EXAMPLE).replace(b'"The Ninth Bell"', b'"--Mine"')
    box.ask("POST", "/api/scenarios?name=own.toml", mine)
    assert {"name": "own", "title": "--Mine"} in box.get("/api/print").json["scenarios"]
    answer = box.get("/api/print/scenario.pdf?name=--Mine&paper=Letter")
    assert answer.headers["content-type"] == "application/pdf"
    first = pypdfium2.PdfDocument(answer.body)[0]
    assert first.get_size() == pytest.approx((612, 792))
    assert "Mine" in first.get_textpage().get_text_range()


def test_only_a_printables_own_options_reach_the_command(box, mocker):
    make = mocker.patch.object(Downloads, "make", return_value=Response(b"%PDF"))
    assert [each["name"] for each in box.get("/api/print").json["printables"]] == [*PRINTABLES]
    for query, arguments in {
        "deck.pdf?barcodes&star&output=x": ["--barcodes"],
        "deck.pdf?barcodes=false": [],
        "lid.pdf?build=Laptop&paper=a4": ["--paper=a4", "--build=laptop"],
    }.items():
        assert box.get(f"/api/print/{query}").status == 200
        assert make.call_args.args[0][2:] == ["--output=-", *arguments]

    make.reset_mock()
    assert "a4 or letter" in box.get("/api/print/deck.pdf?paper=a3").error
    assert "detox" in box.get("/api/print/scenario.pdf?name=nowhere").error
    assert "detox" in box.get("/api/print/scenario.pdf").error
    assert "deck" in box.get("/api/print/--help.pdf").error
    box.client = PHONE
    for path in ("print", "print/deck.pdf", "box"):
        assert box.get(f"/api/{path}").status == 401
    make.assert_not_called()
