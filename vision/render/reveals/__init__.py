"""Draws videos of messy reveals, and knows what truly happens in each.

`reveal.make_reveal` is the place to start. Places are in millimetres from the mat's top left
corner, and times are in seconds from the challenge. A seed always gives the same video.
"""
