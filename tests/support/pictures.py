"""Pictures such as a phone would send. They are drawn, and none comes from a camera."""

from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from eerie_box.paper import fonts

HAND = f"{fonts.__path__[0]}/EBGaramond-Italic.ttf"
WORDS = "The river rose again in the night, and the ferryman would not say whose lamp it was. "
INK, PENCIL, SHADING, RED = (30, 35, 70), (195, 195, 195), (165, 165, 165), (200, 40, 40)
PLACES = {
    "lit paper": (0.05, 0.02, 0.3, 0.05),
    "far paper": (0.75, 0.02, 0.95, 0.05),
    "shadow": (0.75, 0.92, 0.9, 0.97),
    "ink": (0.1, 0.08, 0.9, 0.35),
    "pencil": (0.1, 0.41, 0.9, 0.52),
    "shading": (0.22, 0.66, 0.34, 0.74),
    "red": (0.1, 0.905, 0.3, 0.915),
}
"""Parts of the page, as shares of its width and height."""


def page(width=900, hand=HAND):
    """Lines in ink and in faint pencil, a shaded sketch and a red stroke, on white."""
    picture = Image.new("RGB", (width, width * 4 // 3), "white")
    draw, (w, h) = ImageDraw.Draw(picture), picture.size
    font = ImageFont.truetype(hand, w // 24)
    for line in range(12):
        words = (WORDS * 9)[line * 37 :][:42]
        draw.text((0.08 * w, (0.08 + line * 0.04) * h), words, INK if line < 8 else PENCIL, font)
    draw.ellipse((0.14 * w, 0.6 * h, 0.42 * w, 0.8 * h), SHADING)
    for x in np.arange(0.48, 0.62, 0.008):
        draw.line((x * w, 0.6 * h, (x - 0.03) * w, 0.7 * h), SHADING, max(1, w // 500))
    draw.text((0.5 * w, 0.8 * h), "the lamp, under water", INK, font)
    draw.text((0.5 * w, 0.85 * h), "I did not go down", PENCIL, font)
    draw.rectangle((0.08 * w, 0.9 * h, 0.32 * w, 0.92 * h), RED)
    return picture


def by_candlelight(picture):
    """Orange, dimmer away from the left, with a hand's shadow from below, and a sensor's noise."""
    w, h = picture.size
    shadow = Image.new("L", picture.size, 255)
    draw = ImageDraw.Draw(shadow)
    draw.ellipse((0.6 * w, 0.74 * h, 1.1 * w, 1.2 * h), 90)
    for tip in (0.66, 0.76, 0.86):
        draw.line(((tip + 0.06) * w, 0.85 * h, tip * w, 0.45 * h), 90, w // 16)
    shade = np.asarray(shadow.filter(ImageFilter.GaussianBlur(w / 120))) / 255
    y, x = np.mgrid[:h, :w] / w
    light = shade * 0.8 / (0.7 + (x + 0.2) ** 2 + (y - 0.5) ** 2) ** 2 * 0.7
    paper = (np.asarray(picture.filter(ImageFilter.GaussianBlur(w / 2000))) / 255) ** 2.2
    levels = 255 * (paper * light[..., None] * (1, 0.42, 0.1)) ** (1 / 2.2)
    levels += np.random.default_rng(1).normal(0, (4, 3, 6), levels.shape)
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8))


def part(picture, name):
    left, top, right, foot = PLACES[name]
    w, h = picture.size
    return np.asarray(picture.crop((left * w, top * h, right * w, foot * h)))


def saved(picture, kind="JPEG", **options):
    picture.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def opened(content):
    return Image.open(BytesIO(content))
