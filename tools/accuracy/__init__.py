"""Measures how accurate the reader is, on real photographs and on rendered scenes."""
