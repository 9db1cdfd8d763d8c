from PIL import Image
from playwright.sync_api import expect

from eerie_box.journal.photographs import LARGEST_FILE
from tests.support.evening import BEAST
from tests.support.pictures import saved
from tests.support.visitor import SMALL_PHONE


def choose(visitor, file):
    with visitor.page.expect_file_chooser() as chooser:
        visitor.button("Add pictures").click()
    chooser.value.set_files(file)


def test_a_picture_outlasts_a_dropped_line_and_a_reload(box, visit, tmp_path):
    box.play(BEAST)
    picture, huge = tmp_path / "page.jpg", tmp_path / "huge.jpg"
    picture.write_bytes(saved(Image.new("RGB", (90, 120))))
    with huge.open("wb") as file:
        file.truncate(LARGEST_FILE + 1)
    visitor = visit(SMALL_PHONE)
    tab = visitor.page
    tab.route("**/photos?*", lambda route: route.abort())
    choose(visitor, [huge, picture])
    expect(tab.get_by_text(f"The limit is {LARGEST_FILE // 10**6} MB.")).to_be_visible()
    expect(tab.get_by_text("keeps the picture in this browser")).to_be_visible()

    tab.unroute("**/photos?*")
    tab.reload()
    visitor.button("Photograph 1").click()
    visitor.catch_up()
    viewer = tab.get_by_role("dialog")
    viewer.get_by_role("button", name="Turn").click()
    expect(viewer.locator("img")).to_have_attribute("width", "120")
    expect(viewer.get_by_text("1 of 1")).to_be_visible()
    assert visitor.fits()

    visitor.catch_up()
    tab.once("dialog", lambda question: question.accept())
    viewer.get_by_role("button", name="Remove").click()
    expect(tab.locator("img.photo")).to_have_count(0)
