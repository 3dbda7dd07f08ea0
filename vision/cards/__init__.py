"""What is particular to cards: the steps from sighted corner indices to pieces."""
