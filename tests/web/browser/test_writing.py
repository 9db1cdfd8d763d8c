import pytest
from playwright.sync_api import expect

from eerie_box.table.shelf import LONGEST_ENTRY
from tests.evening import BEAST

SAVES = "**/writing"


@pytest.fixture
def ann(visit, box):
    box.play(BEAST)
    return visit()


def test_words_typed_while_the_box_is_off_reach_it(ann, box):
    ann.entry.fill("Before.")
    ann.wait_for_writing({"prologue": "Before."})
    box.stop()
    ann.entry.press_sequentially(" During.")
    expect(ann.page.get_by_text("Write on")).to_be_visible()
    box.start()
    ann.wait_for_writing({"prologue": "Before. During."})
    expect(ann.page.get_by_text("Write on")).to_be_hidden()
    expect(ann.entry).to_be_focused()
    box.play("write After.")
    expect(ann.entry).to_have_value("Before. During.\nAfter.")


def test_words_outlive_a_tab_closed_before_they_were_saved(ann, visit):
    ann.page.route(SAVES, lambda route: route.abort())
    ann.entry.fill("Never sent.")
    ann.page.close()
    later = visit()
    later.wait_for_writing({"prologue": "Never sent."})
    expect(later.entry).to_have_value("Never sent.")
    later.page.wait_for_function("() => localStorage.length === 0")


def test_a_save_whose_answer_is_lost_doubles_nothing(ann):
    ann.page.route(SAVES, lambda route: route.fetch() and route.abort(), times=1)
    ann.entry.fill("A frist try.")
    ann.wait_for_writing({"prologue": "A frist try."})
    ann.entry.fill("A first try.")
    ann.wait_for_writing({"prologue": "A first try."})


def test_two_tabs_both_keep_their_words(ann, visit):
    bo = visit()
    expect(bo.entry).to_be_visible()
    ann.page.route(SAVES, lambda route: route.abort())
    ann.entry.fill("Ann wrote this.")
    bo.entry.fill("Bo wrote that.")
    bo.wait_for_writing({"prologue": "Bo wrote that."})
    ann.page.unroute(SAVES)
    both = "Bo wrote that.\n\nAnn wrote this."
    ann.wait_for_writing({"prologue": both})
    expect(ann.entry).to_have_value(both)
    expect(bo.entry).to_have_value(both)


def test_neither_a_new_card_nor_an_undo_takes_words_from_a_writer(ann, box):
    ann.catch_up()
    ann.page.clock.pause_at(ann.page.evaluate("Date.now() / 1000 + 2"))
    ann.entry.press_sequentially("Half a")
    box.play("card 5S")
    expect(ann.asks).to_have_text("The tale has gone on from here.")
    ann.page.keyboard.type(" sentence.")
    ann.page.clock.resume()
    ann.first_move.click()
    ann.entry.fill("A clue!")
    box.play("undo")
    expect(ann.page.get_by_label("Set aside")).to_have_value("A clue!")
    ann.wait_for_writing({"prologue": "Half a sentence.", "5S": "A clue!"})


def test_a_past_tale_can_be_edited(ann, box):
    box.play("write Frist.", "shelve")
    ann.follow("Shelf")
    ann.follow("The Beast on the Moor")
    entry = ann.page.get_by_label("Prologue")
    expect(entry).to_have_value("Frist.")
    entry.fill("First.")
    ann.wait_for_writing({"prologue": "First."})


def test_an_entry_past_the_limit_is_refused_but_not_cut(ann):
    ann.entry.fill("word " * (LONGEST_ENTRY // 5 + 1))
    expect(ann.page.get_by_text("an entry holds 50,000 characters")).to_be_visible()
    ann.page.reload()
    expect(ann.page.get_by_text("an entry holds 50,000 characters")).to_be_visible()
    assert len(ann.entry.input_value()) == LONGEST_ENTRY + 5
