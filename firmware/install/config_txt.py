"""The installer's edits to the Pi's config.txt, made so that they can be undone."""

import re

_BEGIN = "# liars-table: begin"
_END = "# liars-table: end"
_COMMENT_OUT = "#liars-table: off# "
# The last setting wins, so these go at the end and overrule any section or included file.
_BLOCK = (
    _BEGIN,
    "[all]",
    "dtoverlay=",  # Without this, the overlay above could take the parameters below as its own.
    "dtparam=i2c_arm=on",
    "dtparam=spi=off",
    "dtparam=i2s=off",
    "enable_uart=0",
    "force_eeprom_read=0",  # GPIO0 and GPIO1 are the mux's reset and the buzzer.
    "[pi5]",
    "dtparam=uart0=off",  # On a Pi 4 this port is Bluetooth's, and is not on the header.
    "[all]",
    _END,
)
# No later line can unload an overlay. These take the buttons' pins, or the mux.
_CLASHING = re.compile(r"^(?=[ \t]*dtoverlay[ \t]*=[ \t]*(w1-gpio|spi\d|uart\d|i2c-mux))", re.M)
_OUR_BLOCK = re.compile(rf"^{_BEGIN}\r?\n.*?^{_END}(\r?\n|\Z)", re.M | re.S)
# A section's heading, such as [pi4], which limits the lines below it to some models.
_SECTION = re.compile(r"^[ \t]*\[(.*?)\]", re.M)
_BOM = "\ufeff"


def edited(text: str) -> str:
    """Return the text with clashing overlays commented out, and the table's settings last."""
    newline = _newline(text)
    bom = _BOM if text.startswith(_BOM) else ""
    body = _without_edits(text).removeprefix(bom)
    body = _CLASHING.sub(_COMMENT_OUT, body)
    if body and not body.endswith("\n"):
        body += newline
    block = "".join(line + newline for line in _BLOCK)
    return bom + body + block


def restored(text: str, backup: str) -> str:
    """Return the text without the installer's edits, but with any others made since the backup."""
    if text == edited(backup):
        return backup
    return _without_edits(text)


def _without_edits(text: str) -> str:
    def replacement(block: re.Match[str]) -> str:
        # Lines added below the block were for every model, and must stay so.
        sections_above = _SECTION.findall(text[: block.start()])
        section = sections_above[-1] if sections_above else "all"
        lines_below = text[block.end() :].strip()
        if lines_below and section.lower() != "all":
            return f"[all]{_newline(text)}"
        return ""

    without_block = _OUR_BLOCK.sub(replacement, text)
    return without_block.replace(_COMMENT_OUT, "")


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"
