"""The program on the Pi."""
