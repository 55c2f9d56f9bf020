"""QR codes."""

from functools import lru_cache
from io import BytesIO

import segno


@lru_cache(100)
def qr_code(address: str) -> bytes:
    """An SVG, dark on white even on a dark page, since not every camera reads the reverse."""
    segno.make_qr(address).save(file := BytesIO(), kind="svg", light="white", omitsize=True)
    return file.getvalue()


def inline(address: str) -> str:
    """The same as an element of a page. It isn't remembered."""
    code = segno.make_qr(address)
    return code.svg_inline(light="white", omitsize=True, svgclass="qr", title="QR code")
