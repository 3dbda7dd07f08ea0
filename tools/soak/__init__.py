"""The soak test: a table is killed, and then played through faults, for a long time."""
