"""Stand-ins for libraries that only a Raspberry Pi has, each under its real name."""
