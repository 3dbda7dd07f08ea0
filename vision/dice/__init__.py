"""What is particular to dice: the steps from sighted top faces to pieces."""
