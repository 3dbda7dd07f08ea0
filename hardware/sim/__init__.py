"""Stand-ins for the lowest layer only: the pins, the I2C bus and the frame source."""
