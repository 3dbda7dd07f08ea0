"""Shows a demo in a terminal: the story scrolls by, above the seats' live panels."""

import time
from collections.abc import Iterable

import numpy as np
from PIL import Image
from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.panel import Panel
from rich.text import Text

from engine.events import Ruled
from engine.pieces import DECK, face_sign
from engine.words import listed
from firmware.sim.bot_game import Beat
from firmware.sim.table import SimulatedTable
from firmware.wording.play import odds_in_words

_BRAILLE_BLANK = 0x2800
_BRAILLE_DOTS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])
_PANEL_COLUMNS, _PANEL_ROWS = 68, 18
_PAUSE_SECONDS, _LINE_SECONDS, _VERDICT_SECONDS = 0.25, 0.5, 2.0


def braille(pixels: Image.Image) -> str:
    """A one-bit picture, exactly, at two by four pixels a character."""
    cells = np.asarray(pixels).reshape(pixels.height // 4, 4, pixels.width // 2, 2)
    codes = np.einsum("ydxa,da->yx", cells, _BRAILLE_DOTS) + _BRAILLE_BLANK
    return "\n".join("".join(map(chr, row)) for row in codes)


def _pieces(ruling: Ruled) -> Text:
    """What was judged: the proof first, in brackets and on white, then the rest."""
    line = Text("  ")
    for index in ruling.proof:
        face = ruling.faces[index]
        colour = "red" if face in DECK and face[1] in "DH" else "black"
        line.append(f"[{face_sign(face)}]", f"bold {colour} on bright_white").append(" ")
    rest = [face for index, face in enumerate(ruling.faces) if index not in ruling.proof]
    return line.append(" ".join(map(face_sign, rest)), "dim")


def _verdict(ruling: Ruled) -> RenderableType:
    word, colour = (" TRUE ", "green") if ruling.holds else (" FALSE ", "red")
    lost = f"Seat {listed(map(str, ruling.losers))} loses." if ruling.losers else "Nobody loses."
    counts = "  ".join(f"S{seat} {'■' * count or 'out'}" for seat, count in ruling.counts.items())
    words = f" {ruling.reason} {odds_in_words(ruling.chance, ruling.holds)}"
    outcome = Text.assemble("  ", (word, f"bold bright_white on {colour}"), words)
    cost = Text.assemble(f"  {lost}  ", ("" if ruling.winner else counts, "cyan"))
    return Group(_pieces(ruling), outcome, cost)


def _panels(table: SimulatedTable, first: int, console: Console) -> RenderableType:
    if console.width < _PANEL_COLUMNS or console.height < _PANEL_ROWS + 4:
        return Text()
    seats = table.referee.state.seats
    onwards = [*seats[seats.index(first) :], *seats[: seats.index(first)]]
    return Columns(
        Panel(Text(braille(table.seats[seat].pixels), "bright_cyan"), title=f"Seat {seat}")
        for seat in sorted(onwards[: (console.width + 1) // (_PANEL_COLUMNS + 1)])
    )


def perform(table: SimulatedTable, beats: Iterable[Beat], heading: str) -> None:
    """Paced for watching on a terminal, and as fast as it will go into a file or pipe."""
    console, deals = Console(highlight=False, markup=False), 0
    console.print(heading, style="bold")
    with Live(console=console, auto_refresh=False, transient=not console.is_terminal) as live:
        for beat in beats:
            pause = _LINE_SECONDS if beat.words else _PAUSE_SECONDS
            if console.is_terminal:
                live.update(_panels(table, beat.seat, console), refresh=True)
            if beat.new_deal:
                deals += 1
                console.print(f"\nDeal {deals}. {beat.words}", style="bold")
            elif beat.ruling:
                console.print(_verdict(beat.ruling))
                pause = _VERDICT_SECONDS
            elif beat.words:
                console.print(f"  {beat.words}", style="yellow" if "!" in beat.words else None)
            if console.is_terminal:
                time.sleep(pause)
    console.print(f"\nSeat {table.referee.state.winner} wins.", style="bold green")
