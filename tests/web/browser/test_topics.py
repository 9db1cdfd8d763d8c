from playwright.sync_api import expect

from tests.support.evening import BEAST
from tests.support.visitor import SMALL_PHONE


def test_a_topic_is_avoided_from_set_up_and_one_tap_refuses_a_prompt(visit, box):
    ann = visit(SMALL_PHONE)
    page = ann.page
    ann.follow("English Eerie")
    page.get_by_text("Topics to avoid").click()
    ann.play(page.get_by_label("harm to animals", exact=True).check)
    ann.play(page.get_by_label("mental illness", exact=True).check)
    expect(page.locator("summary", has_text="The Beast")).to_contain_text("You avoid mental")
    page.goto(f"{box.url}#/settings/topics")
    ann.play(page.get_by_label("mental illness", exact=True).uncheck)
    expect(page.get_by_label("harm to animals", exact=True)).to_be_checked()

    box.play(BEAST, "card 5C")
    page.goto(f"{box.url}#/")
    prose, another = page.locator(".prose"), ann.button("Another prompt")
    refused = prose.inner_text()
    assert ann.sees(another)
    page.evaluate("() => { speechSynthesis.cancel = () => (window.isHushed = true) }")
    ann.play(another.dblclick)
    assert page.evaluate("window.isHushed")
    assert ann.sees(another)
    assert ann.sees(prose)
    listed = page.locator("details", has_text="Pick another prompt").text_content()
    assert listed.count("Refused") == 1
    assert refused not in listed
    assert "the old spaniel" not in listed
    assert ann.fits()
