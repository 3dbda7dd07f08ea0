"""liars-table scan: read the pieces in photos."""

import sys
import time
from argparse import Namespace
from itertools import count
from pathlib import Path

import cv2
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from engine.errors import InputError
from engine.pieces import Reading, face_sign
from firmware.cli.output import BAD_INPUT, complain, emit, one_line, piece_fields, pieces_in_words
from firmware.cli.sets import own_pieces_for
from vision.annotate import annotated
from vision.geometry import Array
from vision.photos import PhotoError, load_reduced
from vision.reader import Reader


def _save(picture: Array, folder: Path, photo: str) -> Path:
    """Save a picture under a name that no file has: the folder may be the photos' own."""
    stem = Path(photo).stem
    names = (f"{stem}.read{f'-{n}' if n > 1 else ''}.jpg" for n in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = next(folder / name for name in names if not (folder / name).exists())
        path.write_bytes(cv2.imencode(".jpg", picture)[1].tobytes())
    except OSError as error:
        cause = "not a folder" if isinstance(error, FileExistsError) else str(error.strerror)
        raise InputError(f"cannot annotate into {folder}: {cause.lower()}") from error
    return path


def _summary(reading: Reading, decks: int) -> str:
    of = f" of {reading.expected}" if reading.missing else ""
    notes = [f"{len(reading.pieces)}{of}", "sure" if reading.sure else "not sure"]
    if reading.too_low:
        notes.append("take it from higher up")
    notes += [f"extra {face_sign(face)}" for face in reading.doubled(decks)]
    return f"{pieces_in_words(reading.pieces)}  [{', '.join(notes)}]"


def _scan(reader: Reader, photo: str, options: Namespace) -> None:
    picture, zoom = load_reduced(Path(photo))
    began = time.perf_counter()
    try:
        reading = reader.read(picture, options.expect, decks=options.decks)
    except PhotoError as error:
        raise PhotoError(f"{photo}: {error}") from error
    ms = round((time.perf_counter() - began) * 1000, 1)
    saved = options.annotate and _save(annotated(picture, reading), options.annotate, photo)
    if options.json:
        pieces = [piece_fields(piece, zoom) for piece in reading.pieces]
        extras = {"doubled": reading.doubled(options.decks), "annotated": saved and str(saved)}
        emit(
            image=photo, pieces=pieces, sure=reading.sure, too_low=reading.too_low, ms=ms, **extras
        )
    else:
        line = f"{photo}: {_summary(reading, options.decks)}{f' -> {saved}' if saved else ''}"
        print(one_line(line), flush=True)


def run(options: Namespace) -> int:
    own = own_pieces_for(options.kind, options)
    reader = Reader(options.kind).knowing(own)
    status = 0
    console = Console(stderr=True, soft_wrap=True)
    progress = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=len(options.photos) < 2 or not console.is_terminal,
    )
    with progress:
        for photo in progress.track(options.photos, description="Reading"):
            try:
                _scan(reader, photo, options)
            except PhotoError as error:
                status = BAD_INPUT
                complain(str(error))
                if options.json:
                    emit(image=photo, error=str(error))
    return status
