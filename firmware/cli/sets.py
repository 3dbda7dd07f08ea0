"""liars-table sets: list or forget what the table has learnt. Also --set and --sign."""

from argparse import Namespace
from pathlib import Path

from engine.errors import InputError
from engine.words import listed
from firmware.cli.output import emit, one_line
from firmware.store.disk import data_folder
from firmware.store.folder import InUseError, claimed_if_there
from firmware.store.sets import read_sets, write_sets
from firmware.wording.lessons import lesson_in_words
from vision.learning.sets import ANSWERS, OwnPieces, PieceSet


def own_pieces_for(kind: str, options: Namespace) -> OwnPieces:
    """What --sign and --set say to read this kind of piece by. Without --set, no file is opened."""
    if options.sign and kind != "dice":
        raise InputError(f"--sign is for dice, not for {kind}")
    if not options.sets:
        return OwnPieces(sign=options.sign)
    folder = data_folder(options.data)
    own = read_sets(folder)
    chosen = list(dict.fromkeys(_named(own, name, folder) for name in options.sets))
    for each in chosen:
        if kind not in each.kinds:
            raise InputError(f"the set {each.name!r} has no {kind}")
    sets = tuple(each for each in chosen if each.name != ANSWERS)
    return OwnPieces(sets, own.answers if len(sets) < len(chosen) else (), options.sign)


def _named(own: OwnPieces, name: str, folder: Path) -> PieceSet:
    found = own.named(name)
    if found is None:
        names = listed([repr(each.name) for each in own.listed], "and") if own.listed else "none"
        raise InputError(f"no set is called {name!r}: {folder} has {names}")
    return found


def _forget(folder: Path, name: str) -> PieceSet:
    try:
        with claimed_if_there(folder):
            own = read_sets(folder)
            gone = _named(own, name, folder)
            write_sets(folder, own.without_set(name))
    except InUseError as error:
        cure = "forget it on the host's page, or stop the table first"
        raise InputError(f"{folder}: a table is using it; {cure}") from error
    return gone


def run(options: Namespace) -> int:
    folder = data_folder(options.data)
    if options.forget is not None:
        gone = _forget(folder, options.forget)
        if options.json:
            emit(forgotten=gone.name)
        else:
            print(one_line(f"Forgot {gone.name}."))
        return 0

    sets = read_sets(folder).listed
    for each in sets:
        lessons = [lesson_in_words(lesson) for lesson in each.lessons]
        if options.json:
            emit(name=each.name, kinds=each.kinds, lessons=lessons, examples=len(each.examples))
        else:
            print(one_line(f"{each.name} ({listed(each.kinds, 'and')}): {', '.join(lessons)}"))
    if not sets and not options.json:
        print(f"Nothing has been learnt in {folder}.")
    return 0
