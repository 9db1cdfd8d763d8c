import json
import struct
import subprocess
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageDraw, ImageOps

from eerie_box.errors import Refusal
from eerie_box.journal.darkroom import develop, take
from eerie_box.journal.evening import is_page
from tests.support.pictures import by_candlelight, opened, page, part, saved
from tests.support.programs import need

CORNERS = [(200, 30, 30), (30, 200, 30), (30, 30, 200), (120, 120, 120)]
FLAG = Image.fromarray(np.uint8(CORNERS).reshape(2, 2, 3)).resize((96, 64), Image.NEAREST)
NOISE = Image.fromarray(np.random.default_rng(1).integers(0, 255, (64, 96, 3), np.uint8))


def taken(content):
    return opened(take(BytesIO(content)).shown)


def corners(picture):
    return np.asarray(picture.resize((2, 2), Image.NEAREST)).ravel().tolist()


def like(picture, within=8):
    return pytest.approx(corners(picture), abs=within)


def display_p3():
    """sRGB's profile, with the primaries changed."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {
        b"rXYZ": (0.5151, 0.2412, -0.0011),
        b"gXYZ": (0.2920, 0.6922, 0.0419),
        b"bXYZ": (0.1571, 0.0666, 0.7841),
    }
    for tag, xyz in primaries.items():
        (start,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, start + 8, *(round(65536 * n) for n in xyz))
    return bytes(profile)


@pytest.mark.parametrize("orientation", range(10))
def test_a_picture_is_set_upright(orientation):
    exif = Image.Exif()
    exif[274] = orientation
    content = saved(FLAG, exif=exif)
    upright, picture = ImageOps.exif_transpose(opened(content)), taken(content)
    assert (picture.size, corners(picture)) == (upright.size, like(upright))


SENT = {
    "progressive": saved(FLAG, progressive=True),
    "CMYK": saved(FLAG.convert("CMYK")),
    "MPO": saved(FLAG, "MPO", save_all=True, append_images=[NOISE]),
    "broken EXIF": saved(FLAG, exif=b"Exif\0\0MM\0*\xff\xff"),
    "broken profile": saved(FLAG, icc_profile=b"no profile"),
    "PNG": saved(FLAG, "PNG"),
    "WebP": saved(FLAG, "WEBP"),
    "moving GIF": saved(FLAG, "GIF", save_all=True, append_images=[NOISE]),
}


@pytest.mark.parametrize("kind", SENT)
def test_whatever_a_phone_sends_gives_the_same_jpeg(kind):
    picture = taken(SENT[kind])
    assert (picture.format, picture.mode, corners(picture)) == ("JPEG", "RGB", like(FLAG))


@pytest.mark.parametrize(
    ("picture", "options", "level"),
    [
        (Image.new("RGBA", (9, 9), (0, 0, 0, 0)), {}, 255),
        (Image.new("LA", (9, 9), (0, 128)), {}, 127),
        (Image.new("P", (9, 9)), {"transparency": 0}, 255),
        (Image.new("I;16", (9, 9), 100 * 257), {}, 100),
        (Image.new("1", (1, 1), 1), {}, 255),
        (Image.new("L", (9000, 1), 50), {}, 50),
    ],
)
def test_clear_is_paper_and_any_depth_or_shape_keeps_its_grey(picture, options, level):
    made = take(BytesIO(saved(picture, "PNG", **options)))
    assert opened(made.shown).getpixel((0, 0)) == pytest.approx([level] * 3, abs=2)
    assert opened(develop(made.source, 1, True).shown).size == (made.height, made.width)


def test_display_p3_keeps_its_colour():
    content = saved(Image.new("RGB", (8, 8), (234, 51, 35)), icc_profile=display_p3())
    assert taken(content).getpixel((0, 0)) == pytest.approx((255, 0, 0), abs=6)


def test_exiftool_finds_no_metadata(tmp_path):
    exiftool = need("exiftool", "libimage-exiftool-perl")
    (tmp_path / "small").write_bytes(saved(NOISE))
    sent = {kind: tmp_path / f"sent.{kind}" for kind in ("jpeg", "mpo", "png", "webp")}
    for kind, file in sent.items():
        more = {"save_all": True, "append_images": [NOISE]} if kind == "mpo" else {}
        file.write_bytes(saved(FLAG, kind, icc_profile=display_p3(), **more))
    tags = ["-GPSLatitude=54.5", "-Make=secret", "-XMP:Creator=secret", "-Comment=secret"]
    tags += ["-IPTC:City=secret", f"-ThumbnailImage<={tmp_path / 'small'}"]
    subprocess.run([exiftool, "-q", *tags, *sent.values()], check=True)
    for kind, file in sent.items():
        assert b"secret" in file.read_bytes()
        made = take(BytesIO(file.read_bytes() + b"\0\0\0\x18ftypmp42 a secret film"))
        for turns, content in enumerate((made.source, develop(made.source, 1, False).shown)):
            assert b"secret" not in content
            assert content.index(b"\xff\xd9") == len(content) - 2
            (tmp_path / f"{kind}-{turns}.kept").write_bytes(content)
    asked = [exiftool, "-json", "-G", "-unknown", "-ee", *tmp_path.glob("*.kept")]
    found = {tag for file in json.loads(subprocess.check_output(asked)) for tag in file}
    groups = {tag.partition(":")[0] for tag in found}
    assert groups == {"SourceFile", "ExifTool", "File", "JFIF", "Composite"}
    assert not found & {"File:Comment", "ExifTool:Warning"}


def claiming(width, height, **options):
    """A small JPEG whose header gives another size."""
    return saved(FLAG, **options).replace(b"\0\x40\0\x60", struct.pack(">2H", height, width))


REFUSED = {
    "empty": b"",
    "no picture": b"Dear diary",
    "takes JPEG, PNG, WebP and GIF": saved(FLAG, "TIFF"),
    "HEIC .* Most Compatible": b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99),
    "over 200 megapixels": claiming(20_000, 11_000),
    "progressive JPEG is 8,000 by 6,000 .* 13 megapixels": claiming(8000, 6000, progressive=True),
    "PNG .* 13 megapixels": saved(Image.new("1", (4000, 4000)), "PNG"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        take(BytesIO(REFUSED[cause]))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_file_that_is_cut_short_is_refused(kind):
    content = saved(NOISE, kind)
    for length in (12, 30, 200, len(content) // 2, len(content) - 60):
        with pytest.raises(Refusal, match="damaged or cut short"):
            take(BytesIO(content[:length]))


def test_a_large_picture_is_scaled():
    assert taken(saved(FLAG.resize((2400, 300)))).size == (2000, 250)


def test_a_candlelit_page_becomes_ink_on_paper():
    made = take(BytesIO(saved(by_candlelight(page(600)))))
    evened = opened(made.shown)
    for paper in ("lit paper", "far paper", "shadow"):
        assert np.percentile(part(evened, paper), 5) > 240
    assert np.percentile(part(evened, "ink"), 2) < 70
    assert 120 < np.percentile(part(evened, "pencil"), 2) < 215
    assert 110 < part(evened, "shading").mean() < 190
    red, green, _ = part(evened, "red").mean((0, 1))
    assert red > green + 60
    assert develop(made.source, 0, False).shown == made.source


def test_a_picture_that_is_no_page_is_left_alone():
    sky = Image.new("RGB", (300, 200), (90, 140, 220))
    ImageDraw.Draw(sky).line((0, 90, 300, 110), "black", 2)
    blots = NOISE.resize((400, 300)).convert("L").convert("RGB").crop((0, 0, 100, 75))
    wall = Image.new("RGB", (300, 200), "tan")
    others = [FLAG, NOISE, sky, wall, by_candlelight(blots.resize((400, 300)))]
    assert not any(map(is_page, others))
