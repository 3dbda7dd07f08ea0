"""The wired seats, as clients of the referee: three buttons in, and an OLED panel out."""
