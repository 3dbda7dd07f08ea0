"""A picture in, pieces with probabilities out. Knows no game."""

from vision.photos import PhotoError, load_photo
from vision.reader import Reader

__all__ = ["PhotoError", "Reader", "load_photo"]
