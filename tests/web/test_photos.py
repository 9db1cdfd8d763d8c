import shutil
import socket
from unittest.mock import patch

import pytest
from PIL import Image

from eerie_box.store import photos as photo_files
from tests.support.evening import BEAST
from tests.support.pictures import opened, saved
from tests.support.process import PATIENCE
from tests.support.served import PHONE
from tests.support.waiting import until

PICTURE = saved(Image.linear_gradient("L").resize((60, 40)))


@pytest.fixture
def scene(box):
    box.play(BEAST, "draw")
    return box.get("/api/tales/1").json["journal"]["pages"][-1]["scene"]["key"]


def add(box, scene, content=PICTURE, **headers):
    return box.ask("POST", f"/api/tales/1/photos?scene={scene}", content, **headers)


def files(box):
    return sorted(file.name for file in (box.data / photo_files.FOLDER).glob("*"))


def begin_upload(box, scene):
    """All but the last byte has been sent, and the box has had time to look up the tale."""
    line = socket.create_connection(("127.0.0.1", box.port), PATIENCE)
    head = f"POST /api/tales/1/photos?scene={scene} HTTP/1.1\r\nHost: localhost\r\n"
    line.sendall(f"{head}Expect: 100-continue\r\nContent-Length: {len(PICTURE)}\r\n\r\n".encode())
    assert b"100 Continue" in line.recv(999)
    line.sendall(PICTURE[:-1])
    return line


def test_photographs_are_added_turned_moved_and_removed_once_each(box, scene):
    def change(id, **change):
        path = f"/api/tales/1/photos/{id}?scene={scene}"
        return box.ask("PATCH" if change else "DELETE", path, change or None).json["photos"]

    other_tab = box.watch()
    (first,) = add(box, scene, idempotency_key="a").json["photos"]
    other_tab.next("state", lambda state: state["tale"]["photos"] == {scene: [first]})
    box.play("undo", "shelve")
    second = add(box, scene, idempotency_key="b").json["photos"][1]
    (aside,) = box.get("/api/tales/1").json["journal"]["set_aside"]
    assert aside["photos"] == [first, second]

    turned = change("a", turns=1)[0]
    assert change("a", turns=1, place=1) == [second, turned]
    shown = box.get(f"/api/photos/{turned['file']}")
    assert opened(shown.body).size == (turned["width"], turned["height"]) == (40, 60)
    assert opened(shown.body).getpixel((0, 0))[0] > 240  # what was at the foot
    again = box.get(f"/api/photos/{turned['file']}", if_none_match=shown.headers["etag"])
    assert again.status == 304
    assert change("a", turns=0) == [second, first]

    assert change("a") == change("a") == [second]
    assert add(box, scene, idempotency_key="a").json["photos"] == [second]
    assert change("b") == files(box) == []
    assert box.get(f"/api/photos/{first['file']}").status == 404


def test_a_refusal_names_its_cause_and_keeps_nothing(box, scene):
    assert "no picture" in add(box, scene, b"Dear diary").error
    assert "40 MB" in add(box, scene, b"", content_length="40000001").error
    assert "scene" in box.ask("POST", "/api/tales/1/photos", PICTURE).error
    assert box.ask("PATCH", f"/api/tales/1/photos/a?scene={scene}", {"turns": 4}).status == 400
    assert box.ask("PATCH", f"/api/tales/1/photos/a?scene={scene}", {"turns": 1}).status == 404
    with patch("eerie_box.web.photos.MOST_IN_AN_ENTRY", 0):
        assert "this one is full" in add(box, scene).error
    with patch("shutil.disk_usage", return_value=shutil.disk_usage(box.data)._replace(free=9)):
        assert "disk is too full" in add(box, scene).error
    assert files(box) == []
    box.client = PHONE
    assert add(box, scene).status == box.get(f"/api/photos/{'0' * 64}.jpg").status == 401


def test_an_upload_that_is_dropped_or_crosses_a_restore_lands_nowhere(serve, box, scene):
    other = serve()
    other.play(BEAST)
    backup = other.get("/api/backup").body
    begin_upload(box, scene).close()
    with begin_upload(box, scene) as line:
        assert box.ask("POST", "/api/restore", backup).status == 200
        line.sendall(PICTURE[-1:])
        until(lambda: b"its tale is not on this box" in line.recv(999), "it was not refused")
    assert files(box) == []
