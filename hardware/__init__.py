"""Drivers for the table's buttons, screens, camera and buzzer. They know nothing of the games."""
