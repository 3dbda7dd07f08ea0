"""Steps of play that several of these tests share."""

from engine import Piece, Reading


def shown(table, faces):
    table.reveal_reading(Reading(tuple(map(Piece.known, faces.split())), len(faces.split())))


def ann_is_caught(table, faces="4D 9C"):
    table.ann.claims("a king")
    table.bo.challenges()
    shown(table, faces)


def on_some_page(table, player, words):
    for _ in range(5):
        if words in player.screen:
            return True
        table.wait(3)
    return False


def spells(player, name):
    player.choose(*name.upper(), "Done")
