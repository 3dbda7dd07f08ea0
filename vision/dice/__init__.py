"""What is particular to dice: the steps from sighted top faces to pieces.

Start at `steps`, which lists them in order.
"""
