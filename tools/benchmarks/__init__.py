"""Measures of speed and memory. Each module's `report` yields its lines."""
