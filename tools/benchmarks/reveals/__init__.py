"""Benchmark of watching whole reveals: wrong verdicts, delay, work for each frame, and memory.

`rendered` and `clips` make the cases, `scoring` watches one, and `report` puts it all together.
"""
