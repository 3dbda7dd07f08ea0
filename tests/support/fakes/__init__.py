"""Stand-ins for the libraries that only a Raspberry Pi has."""
