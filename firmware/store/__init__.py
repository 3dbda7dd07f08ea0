"""What the table keeps on disk: the journal, the pictures, the calibration and the sets."""
