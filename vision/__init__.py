"""The reader: it finds the cards or dice in a picture and gives a probability for each face.

It knows no game. A picture passes through these steps, which `search` and `reader` run:

1. `detector` marks each spot that may be a card's corner index or a die's top face.
2. `classifier` cuts each spot out and reads it. The result is a `Sighting`.
3. The sightings are compared with each other: by `sightings`, then by `fans` and `suit_contrast`
   for cards, or by `dice.context` and `cocked` for dice.
4. `corners` and `copies` merge the corners of each card into one piece.
5. `counting` decides which of the candidates are pieces.
"""

from vision.photos import PhotoError, load_photo
from vision.reader import Reader

__all__ = ["PhotoError", "Reader", "load_photo"]
