"""Measures how well the table learns pieces whose artwork was left out of training."""
