"""What is particular to cards: the steps from sighted corner indices to pieces.

Start at `steps`, which lists them in order.
"""
