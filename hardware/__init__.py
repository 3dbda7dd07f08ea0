"""Buttons, screens, camera and buzzer. Knows no game."""
