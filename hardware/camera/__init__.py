"""The cameras: a Pi camera, a USB one or a stream, each run in a process of its own."""
