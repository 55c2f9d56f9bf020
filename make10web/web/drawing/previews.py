"""Pictures: the one that a chat app shows for a link, and a player's card."""

from functools import lru_cache
from io import BytesIO

import segno
from flask import Response
from PIL import Image, ImageDraw, ImageFont

PREVIEW_SIZE = (1200, 630)
_ACCENT, _INK, _PAPER, _RIVET = "#ffa21f", "#211a14", "#fff8ee", "#94836f"


def preview(above: str, plate: str, below: str) -> Response:
    """A PNG of a carriage plate, with a line of words above it and one below."""
    return Response(_draw(above, plate, below), mimetype="image/png")


def card(code: str, address: str, box: str) -> Response:
    """A PNG to keep on a phone. `box` is where its code can be typed."""
    image = Image.new("RGB", (PREVIEW_SIZE[0], 1400), _ACCENT)
    draw = ImageDraw.Draw(image)
    _write(draw, "My Make 10 card", 110, 96, 1080, _INK)
    segno.make_qr(address).save(qr := BytesIO(), kind="png")
    image.paste(Image.open(qr).resize((700, 700), Image.Resampling.NEAREST), (250, 210))
    draw.rounded_rectangle((70, 960, 1130, 1160), 40, _INK)
    _write(draw, code, 1060, 130, 960, _PAPER)
    _write(draw, f"Scan it, or type it at {box}", 1235, 52, 1080, _INK)
    _write(draw, "Whoever has it can play as you.", 1315, 52, 1080, _INK)
    image.save(file := BytesIO(), "PNG")
    return Response(file.getvalue(), mimetype="image/png")


@lru_cache(100)
def _draw(above: str, plate: str, below: str) -> bytes:
    image = Image.new("RGB", PREVIEW_SIZE, _ACCENT)
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((130, 165, 1070, 465), 50, _INK)
    for x in (180, 1020):
        draw.circle((x, 315), 12, _RIVET)
    _write(draw, above, 88, 76, 1080, _INK)
    _write(draw, plate, 315, 250, 740, _PAPER)
    _write(draw, below, 542, 64, 1080, _INK)
    image.save(file := BytesIO(), "PNG")
    return file.getvalue()


def _write(draw: ImageDraw.ImageDraw, text: str, y: int, size: int, room: int, colour: str) -> None:
    """Centred, and made smaller if it would be wider than `room`."""
    text = text.replace("−", "-")  # Pillow's own font has no minus sign.
    width = ImageFont.load_default(size).getlength(text)
    size = min(size, int(size * room / width))
    place, font = (PREVIEW_SIZE[0] // 2, y), ImageFont.load_default(size)
    draw.text(place, text, colour, font, "mm", stroke_width=size // 40, stroke_fill=colour)
