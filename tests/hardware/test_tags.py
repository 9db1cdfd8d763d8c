from contextlib import suppress
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.tags import Format, canonical, from_scan, is_phantom, is_random_uid, work_out_format


@pytest.mark.parametrize(
    "text",
    [
        "04A10BC3",
        " 04a10bc3\r\n",
        "04:a1:0b:c3",
        "04-A1-0B-C3",
        "04 A1  0B C3",
        "0x04 0xA1 0X0b 0xC3",
        "0x04A10BC3",
        "4 A1 B C3",
        "04A1-0BC3",
    ],
)
def test_hex_has_one_spelling(text):
    assert canonical(text) == "04A10BC3"


@pytest.mark.parametrize("text", ["0001234567", "439041101", "00", "1E10"])
def test_an_id_is_never_a_number(text):
    assert canonical(text) == text


def test_labels_keep_their_prefix_and_hyphens():
    assert canonical("eerie:5h") == "EERIE:5H"
    assert canonical(" Eerie:hold-back ") == "EERIE:HOLD-BACK"


@pytest.mark.parametrize(
    "text", ["", " : ", "0x", "EERIE:", "Firmware 0x92", "1A2G", "١٢٣٤", "ﬀﬀ", "1_000", "EERIE:\0"]
)
def test_other_text_is_refused(text):
    with pytest.raises(ValueError, match="neither a hex ID"):
        canonical(text)


def test_the_length_is_limited():
    assert canonical("A" * 64) == "A" * 64
    with pytest.raises(ValueError, match="at most 64"):
        canonical("A" * 65)


@given(st.text() | st.text("01aF:- x"), st.sampled_from(get_args(Format)))
def test_any_text_is_refused_or_gives_an_id_that_stays_as_it_is(text, format):
    tags = []
    with suppress(ValueError):
        tags.append(canonical(text))
        tags.append(from_scan(text, format))
    assert [canonical(tag) for tag in tags] == tags


@pytest.mark.parametrize(
    ("text", "format", "tag"),
    [
        ("0001234567", "decimal", "0012D687"),
        ("0042950907527", "decimal", "0A0012D687"),
        (str(0x04A1B2C3D4E580), "decimal", "04A1B2C3D4E580"),
        (str(0x00E5D4C3B2A104), "decimal-reversed", "04A1B2C3D4E500"),
        (str(0x003C2B1A), "decimal-reversed", "1A2B3C00"),
        ("80E5D4C3B2A104", "hex-reversed", "04A1B2C3D4E580"),
    ],
)
def test_an_id_keeps_its_size_through_a_format(text, format, tag):
    assert from_scan(text, format) == tag


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("1A2B3C4D", "decimal"),
        ("9" * 40, "decimal"),
        ("112394521921", "decimal-with-check"),
        ("1A2B3C4", "hex-reversed"),
    ],
)
def test_a_scan_that_does_not_fit_its_format_is_refused(text, format):
    with pytest.raises(ValueError, match=format):
        from_scan(text, format)


def test_no_format_is_offered_for_a_tag_that_is_not_enrolled():
    assert work_out_format("0439041102", {"1A2B3C4D"}) is None


def test_phantoms_and_phones():
    assert all(map(is_phantom, ["0000000000", "FFFFFFFF"]))
    assert not any(map(is_phantom, ["0000000001", "00FF00FF", "EERIE:5H"]))
    assert is_random_uid("08A1B2C3")
    assert not any(map(is_random_uid, ["0800A1B2C3", "04A1B2C3", "8804A1B2"]))
