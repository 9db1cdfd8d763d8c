"""Makes an upright JPEG, with no metadata, of the picture on its standard input.

It is run as a process of its own, since nothing else in the service may import Pillow. With no
arguments it takes a picture as a phone sent it. Given TURNS and EVENED, it takes a `source` that
it made before. It prints a `Developed` in MessagePack, or a refusal.
"""

import os
import sys
from contextlib import suppress
from io import BytesIO

import msgspec
from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError

from eerie_box.errors import Refusal
from eerie_box.journal.evening import even, is_page
from eerie_box.journal.photographs import LONGEST_SIDE, MOST_MEGAPIXELS, REFUSED, Developed

DECODERS = ("JPEG", "PNG", "GIF", "WEBP")
SIGNATURES = (b"\xff\xd8", b"\x89PNG", b"GIF8")
LEAST_DRAFT = 1600
"""A JPEG is decoded at a half, a quarter or an eighth, if that leaves a side so long."""
QUALITY = 90
UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""By EXIF orientation. Pillow's `exif_transpose` writes the other tags again, and may fail to."""
DAMAGED = "That picture is damaged or cut short. Take it or choose it again."
HEIC = (
    "That is a HEIC picture, which the box cannot read. Choose it from the phone's photo library "
    "and not from its files, or set the camera to JPEG, which an iPhone calls Most Compatible."
)

Image.MAX_IMAGE_PIXELS = MOST_MEGAPIXELS["JPEG"] * 10**6 // 2  # it opens nothing over twice this


def take(upload: BytesIO) -> Developed:
    """To save memory, it closes `upload` and drops each picture as soon as it can."""
    picture = _scaled(upload)
    source, evened = _jpeg(picture), is_page(picture)
    del picture
    return develop(source, 0, evened)


def develop(source: bytes, turns: int, evened: bool) -> Developed:
    picture: Image.Image = Image.open(BytesIO(source), formats=["JPEG"])
    if evened:
        picture = even(picture)
    if turns:
        picture = picture.rotate(-90 * turns, expand=True)
    shown = _jpeg(picture) if turns or evened else source
    return Developed(source, shown, picture.width, picture.height, turns, evened)


def _scaled(upload: BytesIO) -> Image.Image:
    start = upload.read(32)
    try:
        with upload:
            picture = _decoded(upload)
    except UnidentifiedImageError:
        raise Refusal(_what_it_is(start)) from None
    except Image.DecompressionBombError:
        most = MOST_MEGAPIXELS["JPEG"]
        raise Refusal(f"That picture is over {most} megapixels. Send a smaller copy.") from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise Refusal(DAMAGED) from None
    profile, upright = picture.info.get("icc_profile"), None
    with suppress(Exception):  # broken metadata is no reason to lose the picture
        upright = UPRIGHT.get(picture.getexif()[ExifTags.Base.Orientation])
    if picture.mode == "I;16":
        picture = picture.point(lambda level: level / 257).convert("L")
    if picture.has_transparency_data:
        picture = _on_paper(picture if picture.mode == "RGBA" else picture.convert("RGBA"))
    if picture.mode in ("1", "P"):
        picture = picture.convert("RGB")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS, reducing_gap=None)
    picture = _in_srgb(picture, profile)
    return picture if upright is None else picture.transpose(upright)


def _decoded(upload: BytesIO) -> Image.Image:
    picture = Image.open(upload, formats=DECODERS)
    kind = {"MPO": "JPEG", "WEBP": "WebP"}.get(str(picture.format), str(picture.format))
    if picture.info.get("progressive"):
        kind = "progressive JPEG"
    if picture.width * picture.height > MOST_MEGAPIXELS[kind] * 1e6:
        raise Refusal(
            f"That {kind} is {picture.width:,} by {picture.height:,} pixels, and the limit for one "
            f"is {MOST_MEGAPIXELS[kind]} megapixels. Send a smaller copy, or an ordinary JPEG."
        )
    width, height = (max(1, side * LEAST_DRAFT // max(picture.size)) for side in picture.size)
    picture.draft(None, (width, height))
    picture.load()
    return picture


def _what_it_is(start: bytes) -> str:
    if not start:
        return "That file is empty. Take the picture or choose it again."
    if start.startswith(SIGNATURES) or start[8:12] == b"WEBP":
        return DAMAGED
    if start[4:8] == b"ftyp" and (b"heic" in start or b"heix" in start):
        return HEIC
    return "That file is no picture that the box can read. It takes JPEG, PNG, WebP and GIF."


def _on_paper(picture: Image.Image) -> Image.Image:
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture)
    return paper


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """A picture with no profile is taken for sRGB, so one in Display P3 would lose its colour."""
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(picture, BytesIO(profile), srgb, outputMode="RGB")
            picture = converted or picture
    return picture.convert("RGB")


def _jpeg(picture: Image.Image) -> bytes:
    picture.info.clear()
    picture.save(file := BytesIO(), "JPEG", quality=QUALITY, optimize=True)
    return file.getvalue()


def main(arguments: list[str]) -> int:
    # A JPEG in several scans is held whole, even one that does not call itself progressive.
    os.environ["JPEGMEM"] = "110M"
    try:
        if arguments:
            turns, evened = map(int, arguments)
            developed = develop(sys.stdin.buffer.read(), turns, bool(evened))
        else:
            developed = take(BytesIO(sys.stdin.buffer.read()))
    except Refusal as refusal:
        sys.stdout.buffer.write(str(refusal).encode())
        return REFUSED
    sys.stdout.buffer.write(msgspec.msgpack.encode(developed))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
