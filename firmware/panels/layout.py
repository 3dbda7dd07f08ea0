"""Lays a screen out on 128x64 pixels: a top line, a body, and the counts along the foot."""

from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageDraw

from firmware.panels.font import lettering, paged
from hardware.oled import HEIGHT, WIDTH

PICTURE_SHAPE = (42, 34)
_LIT = 255
_DARK = 0
_LINE = 9
# A panel is written in bands of eight rows, so what each claim changes keeps to few of them.
_BAND = 8
_BIG_TOP = 10
_BODY_TOP = 11
_BELOW_BIG = 27
_HINT_TOP = 46
_FOOT_TOP = 55

# The left and right edges of the room that some text has.
_Span = tuple[int, int]


@dataclass(frozen=True)
class Screen:
    """What one panel shows, part by part."""

    top: str = ""
    # Inverted, in the top right corner.
    tag: str = ""
    big: str = ""
    # Small lines to the right of the big text.
    aside: str = ""
    # Text that is too long for its space is shown a part at a time, as `page` counts up.
    text: str = ""
    page: int = 0
    # The menu item under the cursor.
    choice: str = ""
    hint: str = ""
    picture: bytes = b""
    # Along the foot: each seat and its figure, with the `marked` one lit.
    counts: tuple[tuple[int, str], ...] = ()
    marked: int | None = None


class Canvas:
    """A panel's picture. `cramped` lists any text that did not fit, so that tests can see it."""

    def __init__(self) -> None:
        self.image = Image.new("1", (WIDTH, HEIGHT))
        self.pen = ImageDraw.Draw(self.image)
        self.cramped: list[str] = []

    def write(
        self,
        text: str,
        span: _Span,
        y: int,
        *,
        big: bool = False,
        ink: int = _LIT,
        centred: bool = True,
    ) -> None:
        """Write one line. Big text that is too wide keeps its height and gives up its width."""
        left, right = span
        room = right - left
        sizes = ((2, 2), (1, 2)) if big else ((1, 1),)
        shapes = [lettering(text, *size) for size in sizes]
        shape = next((shape for shape in shapes if shape.width <= room), shapes[-1])
        if shape.width > room:
            self.cramped.append(text)
        elif centred:
            left += (room - shape.width) // 2
        self.image.paste(ink, (left, y), shape)


def compose(screen: Screen) -> Canvas:
    """A screen, drawn on a fresh canvas."""
    canvas = Canvas()
    _top_line(canvas, screen)
    if screen.picture:
        picture = Image.frombytes("L", PICTURE_SHAPE[::-1], screen.picture).convert("1")
        canvas.image.paste(picture, (0, _BODY_TOP))
    span = (_body_left(screen), WIDTH)
    _big_text(canvas, screen, span)
    _text(canvas, screen, span)
    if screen.choice:
        _choice(canvas, screen, span)
    if screen.counts:
        _foot(canvas, screen)
    return canvas


def draw(screen: Screen) -> Image.Image:
    """A screen's pixels."""
    return compose(screen).image


def page_count(screen: Screen) -> int:
    """How many pages its text takes."""
    _, rows = _text_space(screen)
    return len(_pages(screen.text, WIDTH - _body_left(screen), rows)) or 1


def _body_left(screen: Screen) -> int:
    return PICTURE_SHAPE[1] + 3 if screen.picture else 0


def _text_space(screen: Screen) -> tuple[int, int]:
    """The top of the text, and how many lines it has."""
    top = _BELOW_BIG + 1 if screen.big else _BODY_TOP
    bottom = _BELOW_BIG + 2 if screen.choice else _FOOT_TOP
    return top, (bottom - top) // _LINE


@lru_cache(maxsize=32)
def _pages(text: str, width: int, rows: int) -> list[list[str]]:
    return paged(text, width, rows) if rows else []


def _shortened(text: str, joint: str, width: int) -> str:
    """The text, or if it is too wide, what follows the joint: a claim without its seat, say."""
    return text if lettering(text).width <= width else text.rpartition(joint)[2]


def _top_line(canvas: Canvas, screen: Screen) -> None:
    edge = WIDTH
    if screen.tag:
        edge -= lettering(screen.tag).width + 2
        canvas.pen.rectangle((edge, 0, WIDTH, 8), _LIT)
        canvas.write(screen.tag, (edge, WIDTH), 1, ink=_DARK)
    canvas.write(_shortened(screen.top, ": ", edge - 2), (0, edge - 2), 1, centred=False)


def _big_text(canvas: Canvas, screen: Screen, span: _Span) -> None:
    if screen.big and screen.aside:
        edge = lettering(screen.big, 2, 2).width
        canvas.write(screen.big, (0, edge), _BODY_TOP, big=True)
        lines = screen.aside.split("\n")
        top = _BODY_TOP + 3 - 4 * (len(lines) - 1)
        for row, line in enumerate(lines):
            canvas.write(line, (edge + 4, WIDTH), top + 8 * row)
    elif screen.big:
        alone = not screen.text and not screen.choice
        canvas.write(screen.big, span, _BELOW_BIG - 3 if alone else _BIG_TOP, big=True)


def _text(canvas: Canvas, screen: Screen, span: _Span) -> None:
    top, rows = _text_space(screen)
    pages = _pages(screen.text, span[1] - span[0], rows)
    if not pages:
        return
    lines = pages[screen.page % len(pages)]
    top += (rows - len(lines)) * _LINE // 2
    if screen.choice:
        top -= 1
    if screen.big and len(lines) == 1:
        top += 1 - top % _BAND
    for row, line in enumerate(lines):
        canvas.write(line, span, top + row * _LINE)


def _choice(canvas: Canvas, screen: Screen, span: _Span) -> None:
    left, right = span
    canvas.pen.rectangle((left, _BELOW_BIG, right, _HINT_TOP - 2), _LIT)
    canvas.write("◀", (left + 1, left + 4), _BELOW_BIG + 5, ink=_DARK)
    canvas.write("▶", (right - 4, right - 1), _BELOW_BIG + 5, ink=_DARK)
    canvas.write(screen.choice, (left + 5, right - 5), _BELOW_BIG + 2, big=True, ink=_DARK)
    canvas.write(_shortened(screen.hint, ", ", right - left), span, _HINT_TOP)


def _foot(canvas: Canvas, screen: Screen) -> None:
    """A cell for each seat, with its number and its figure."""
    canvas.pen.line((0, _FOOT_TOP - 1, WIDTH, _FOOT_TOP - 1), _LIT)
    for cell, (seat, figure) in enumerate(screen.counts):
        left = WIDTH * cell // len(screen.counts)
        right = WIDTH * (cell + 1) // len(screen.counts)
        marked = seat == screen.marked
        ink = _DARK if marked else _LIT
        canvas.pen.rectangle((left, _FOOT_TOP, right - 1, HEIGHT), _LIT if marked else _DARK)
        if cell:
            canvas.pen.line((left, _FOOT_TOP, left, HEIGHT), _LIT)
        label = f"S{seat}: {figure}" if figure else f"S{seat}"
        if not figure or lettering(label).width < right - left - 4:
            canvas.write(label, (left + 1, right), _FOOT_TOP + 1, ink=ink)
        else:
            start = (left + right) // 2 - 5
            canvas.image.paste(ink, (start, _FOOT_TOP + 1), lettering(str(seat), tiny=True))
            canvas.pen.point([(start + 4, _FOOT_TOP + 3), (start + 4, _FOOT_TOP + 5)], ink)
            canvas.write(figure, (start + 6, right), _FOOT_TOP + 1, ink=ink, centred=False)
