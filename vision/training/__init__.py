"""Trains the reader's nets. It needs the `training` extra, and the product never imports it.

Scenes are rendered (`rendered_scenes`, `dice_scenes`) or cut from photos (`real_scenes`), and kept
in a `pool`.
From those, `tiles` cuts the detector's samples and `crops` the classifier's. The `trainer` fits
both `nets` to them, and `export` writes the files that the reader loads.
"""
