"""A document of many pages, which may have photographs, and may be folded from larger sheets."""

import re
from collections.abc import Callable, Iterator
from io import BytesIO
from typing import Any, cast

from fpdf import ViewerPreferences
from fpdf.enums import Duplex
from PIL import Image

from eerie_box.paper.typesetting.document import Document


class Book(Document):
    def __init__(self, title: str, leaf: tuple[float, float]) -> None:
        super().__init__(title, leaf)
        self._photos: dict[str, Any] = {}
        """By each one's file, fpdf2's record of the pixel that holds its place."""

    def photo(self, file: str, x: float, y: float, width: float, height: float) -> None:
        number = [*self._photos, file].index(file)
        pixel = Image.new("RGB", (1, 1), number)
        self._photos[file] = self.pdf.image(pixel, x, y, width, height)
        self.frame(x, y, width, height)

    def impose(self) -> None:
        """Put two pages on each side of a sheet, so that the pile can be folded down its middle."""
        pdf = self.pdf
        pages = [cast(bytes, page.contents) for page in pdf.pages.values()]
        pages += [b""] * (-len(pages) % 4)
        pdf.pages.clear()
        pdf._outline.clear()
        pdf.page = 0
        pdf.single_resources_object = True  # since it knew each page's fonts and pictures by number
        pdf.viewer_preferences = ViewerPreferences(
            print_scaling="None", duplex=Duplex.DUPLEX_FLIP_SHORT_EDGE
        )
        for side in range(len(pages) // 2):
            early, late = pages[side], pages[-1 - side]
            left, right = (early, late) if side % 2 else (late, early)
            pdf.add_page(format=(2 * self.width, self.height))
            pdf._out(b"q\n%bQ q 1 0 0 1 %.2f 0 cm\n%bQ" % (left, self.width * pdf.k, right))

    def pieces(self, read: Callable[[str], bytes]) -> Iterator[bytes]:
        """The file, with one photograph in memory at a time.

        fpdf2 would hold them all twice over. So it makes a PDF with a pixel for each, and they
        follow as an incremental update (ISO 32000, 7.5.6), which replaces those objects.
        """
        document = self.finish()
        yield document
        if not self._photos:
            return
        place, entries = len(document), [b"xref\n0 1\n0000000000 65535 f \n"]
        for file, pixel in self._photos.items():
            image = _image_object(pixel["obj_id"], read(file))
            entries.append(b"%d 1\n%010d 00000 n \n" % (pixel["obj_id"], place))
            place += len(image)
            yield image
        trailer, earlier = re.split(rb">>\s*startxref", document[document.rindex(b"trailer") :])
        ending = b"/Prev %b\n>>\nstartxref\n%d\n%%%%EOF\n" % (earlier.split()[0], place)
        yield b"".join([*entries, trailer, ending])


def _image_object(number: int, jpeg: bytes) -> bytes:
    with Image.open(BytesIO(jpeg)) as image:
        colours = "DeviceGray" if image.mode == "L" else "DeviceRGB"
        head = (
            f"{number} 0 obj\n<</Type /XObject /Subtype /Image /Filter /DCTDecode "
            f"/Width {image.width} /Height {image.height} /ColorSpace /{colours} "
            f"/BitsPerComponent 8 /Length {len(jpeg)}>>\nstream\n"
        )
    return b"".join([head.encode(), jpeg, b"\nendstream\nendobj\n"])
