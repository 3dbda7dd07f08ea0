"""What the table keeps on disk: the journal, the pictures and the calibration."""
