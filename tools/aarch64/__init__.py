"""Builds the installer's environment on emulated Arm, and judges a photo in it. Not for CI."""
