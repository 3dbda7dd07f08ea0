"""Draws table scenes, for the simulated camera and for training."""
