"""What the table keeps on disk."""
