from playwright.sync_api import expect

from tests.support.evening import BEAST
from tests.support.visitor import SMALL_PHONE

TITLE = """O'Neill's "<i>tale</i>" a=b"""


def test_a_shelved_tale_is_given_a_title_and_an_author_and_loses_the_title_again(box, visit):
    box.play(BEAST, "shelve")
    ann = visit(SMALL_PHONE)
    page, heading = ann.page, ann.page.locator(".journal h1")
    page.goto(f"{box.url}#/tales/1")

    def save(**blanks):
        ann.catch_up()
        ann.button("Title and author").click()
        for label, text in blanks.items():
            page.get_by_label(label, exact=True).fill(text)
        ann.play(ann.button("Save").click)

    save(Title=TITLE, Author="Ann Lee")
    expect(heading).to_have_text(TITLE)
    save(Title="")
    expect(heading).to_have_text("The Beast on the Moor")
    expect(page.get_by_text("by Ann Lee", exact=True)).to_be_visible()
    assert ann.fits()
