"""Simulated pins, I2C bus, panels and camera. Everything above them is the real code."""
