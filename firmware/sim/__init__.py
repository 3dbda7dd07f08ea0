"""The table, run on simulated pins, panels and camera."""
