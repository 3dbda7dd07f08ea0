"""The wiring: it finds the devices, and puts the referee and its clients together."""
