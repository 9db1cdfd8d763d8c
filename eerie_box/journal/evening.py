"""Evens a photograph of a page to ink on white paper, by dividing out the light that fell on it.

The light is what the page would look like bare. It is worked out on a small copy, by taking away
what cannot be shadow: thin strokes, and any dark patch that does not reach the picture's edge.
"""

import heapq

from PIL import Image, ImageChops, ImageFilter, ImageMath, ImageOps, ImageStat

SMALL = 200
"""Pixels on the small copy's longer side."""
STROKE = 5
"""How many of those are broader than any stroke."""
PAPER = 200
"""The level that bare paper is given by `_divided`, which leaves room for noise above it."""
TONES = [round(255 * min(1, level / (0.95 * PAPER)) ** 1.8) for level in range(256)]
"""Whatever is nearly as light as paper becomes white, and the rest darker, for pencil's sake."""
SHADING = 0.96
"""A patch that gives back less than this share of the light all round it was drawn."""
FAINTEST_TINT = 5
"""Levels of colour that are only noise."""


def is_page(picture: Image.Image) -> bool:
    """Whether its middle is mostly bare paper, of one colour and smoothly lit, with marks on it."""
    width, height = picture.size
    middle = picture.crop((width // 6, height // 6, width - width // 6, height - height // 6))
    light = _without_strokes(_small(middle))
    grey, lit = middle.convert("L"), light.convert("L")
    marks = _divided(grey.filter(ImageFilter.BoxBlur(1)), lit)
    slopes = _divided(lit.filter(ImageFilter.MinFilter(3)), lit)
    colours = (_divided(band, lit, 100) for band in light.split())
    red, _, blue = (ImageStat.Stat(band) for band in colours)
    is_marked = 0.003 < _share_under(marks, 0.85) < 0.3
    is_smooth = _share_under(slopes, 0.93) < 0.13
    is_one_colour = max(red.stddev + blue.stddev) < 8
    is_sky = blue.mean[0] > 1.25 * red.mean[0]
    return is_marked and is_smooth and is_one_colour and not is_sky


def even(picture: Image.Image) -> Image.Image:
    light = _without_shading(_without_strokes(_small(picture)))
    lit = light.convert("L")
    ink = _divided(_without_noise(picture.convert("L"), lit), lit).point(TONES)
    tinted = Image.merge("YCbCr", (ink, *_tints(picture, light))).convert("RGB")
    # Paper has no tint.
    tinted.paste("white", mask=ink.point(lambda level: max(0, 255 - 16 * (255 - level))))
    return tinted


def _without_noise(grey: Image.Image, lit: Image.Image) -> Image.Image:
    """Where there was less light there is more noise, and more sharpness is given up for it."""
    grain = max(grey.size) / 3000
    soft, sharp = (grey.filter(ImageFilter.GaussianBlur(radius)) for radius in (2 * grain, grain))
    return Image.composite(sharp, soft, ImageOps.autocontrast(lit).resize(grey.size))


def _small(picture: Image.Image) -> Image.Image:
    return picture.reduce(max(1, round(max(picture.size) / SMALL)))


def _without_strokes(small: Image.Image) -> Image.Image:
    """Unlike a blur, this leaves the edge of a shadow where it is."""
    return small.filter(ImageFilter.MaxFilter(STROKE)).filter(ImageFilter.MinFilter(STROKE))


def _without_shading(light: Image.Image) -> Image.Image:
    """A hand's shadow comes in from the edge. A sketch's shading has paper all round it."""
    lit = light.convert("L")
    # Where the light falls off, only part of a patch is a hollow. With the slope taken out, all of
    # it is, but so is the tip of a shadow. So the first are grown to the size of the second.
    drawn = _hollows(lit)
    extent = _hollows(_divided(lit, lit.filter(ImageFilter.GaussianBlur(SMALL / 5)), 128))
    for _ in range(SMALL // 8):
        drawn = ImageChops.darker(drawn.filter(ImageFilter.MaxFilter(3)), extent)
    drawn = drawn.filter(ImageFilter.MaxFilter(STROKE + 2))
    # The light spreads over it from all round: far at first, and then finely.
    for radius in (32, 16, 8, 4, 2):
        for _ in range(6):
            light = Image.composite(light.filter(ImageFilter.BoxBlur(radius)), light, drawn)
    return light


def _hollows(ground: Image.Image) -> Image.Image:
    """A mask of where water would stand, if dark were low and it could run off at the edges."""
    width, height = ground.size
    levels = bytearray(ground.tobytes())
    inland = {y * width + x for y in range(1, height - 1) for x in range(1, width - 1)}
    shore = sorted((level, place) for place, level in enumerate(levels) if place not in inland)
    while shore:
        level, place = heapq.heappop(shore)
        for beside in inland & {place - 1, place + 1, place - width, place + width}:
            inland.remove(beside)
            levels[beside] = max(levels[beside], level)
            heapq.heappush(shore, (levels[beside], beside))
    depth = _divided(ground, Image.frombytes("L", ground.size, bytes(levels)))
    return depth.point(lambda level: 255 * (level < SHADING * PAPER))


def _tints(picture: Image.Image, light: Image.Image) -> list[Image.Image]:
    """The Cb and Cr of what is on the paper."""
    coarse = picture.reduce(4).filter(ImageFilter.GaussianBlur(1))
    bands = map(_divided, coarse.split(), light.split())
    _, *tints = Image.merge("RGB", [*bands]).convert("YCbCr").split()
    faded = [level - max(-FAINTEST_TINT, min(FAINTEST_TINT, level - 128)) for level in range(256)]
    return [tint.point(faded).resize(picture.size, Image.Resampling.BILINEAR) for tint in tints]


def _divided(band: Image.Image, light: Image.Image, paper: int = PAPER) -> Image.Image:
    """The little that is added to both keeps black from dividing by nothing."""
    gain = light.point([paper / (level + 4) for level in range(256)], "F")
    gain = gain.resize(band.size, Image.Resampling.BILINEAR)
    lifted = band.point([level + 4 for level in range(256)], "F")
    product: Image.Image = ImageMath.lambda_eval(lambda v: v["a"] * v["b"], a=lifted, b=gain)
    return product.convert("L")


def _share_under(ratios: Image.Image, share_of_paper: float) -> float:
    counts = ratios.histogram()
    return sum(counts[: round(share_of_paper * PAPER)]) / sum(counts)
