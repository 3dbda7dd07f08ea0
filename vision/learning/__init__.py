"""A bar's own pieces: signs, letters and suits that the nets do not know, told by their looks.

Nothing is trained. `sets` holds small pictures with their meanings, and `looks` measures how alike
two pictures are. `recogniser` renames the pieces of a reading by those, `answers` learns from what
players say of a piece, and `teaching` sorts the pieces of the host's photos into look-alikes.
"""
