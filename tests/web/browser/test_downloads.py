from playwright.sync_api import expect

from tests.support.evening import BEAST


def test_a_download_sends_its_options_and_shows_its_progress_and_asks_about_letters(visit, box):
    box.play(BEAST)
    ann, held = visit(), []
    page = ann.page
    page.route("**/journal.pdf?*", lambda route: held.append(route))
    page.route("**/journal.pdf/progress", lambda route: route.fulfill(json={"percent": 42}))
    page.goto(f"{page.url.partition('#')[0]}#/tales/1")
    page.get_by_label("Only my own words").check()
    page.get_by_label("italic").check()
    page.get_by_label("booklet").check()
    page.get_by_label("Paper").select_option("US Letter")
    expect(page.locator(".downloads")).to_contain_text("short edge")
    ann.button("PDF chapbook").click()
    expect(page.locator(".downloads")).to_contain_text("Making the PDF chapbook… 42%")
    assert ann.fits()
    options = "?words-only&markdown&booklet&paper=letter"
    assert held[0].request.url.endswith(f"{options}&every-letter")
    held[0].fulfill(status=409, json={"error": "The type lacks 李."})
    expect(page.locator(".downloads")).to_contain_text("The type lacks 李.")
    page.route(f"**/journal.pdf{options}", lambda route: route.fulfill(body="%PDF"))
    with page.expect_download():
        ann.button("Make the PDF anyway").click()
    expect(page.locator(".downloads")).not_to_contain_text("Making")
