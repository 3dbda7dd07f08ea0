"""Draws pictures of cards and dice on a table, for the simulated camera and for training.

`table.RenderedTable` is the place to start. Colours are in OpenCV's blue, green, red order, and
angles are in radians. A seed always gives the same picture, so the order of random draws matters.
"""
