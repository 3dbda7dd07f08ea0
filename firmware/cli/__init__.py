"""The liars-table command."""
