"""The installer's edits to cmdline.txt, the kernel's command line. Only its first line counts."""

import re

# ttyAMA10, a Pi 5's debug socket, is not on the header.
_SERIAL_CONSOLE = re.compile(r"console=(serial0|ttyAMA0|ttyS0)(,.*)?")
_COUNTRY = "cfg80211.ieee80211_regdom="
# The first line that is not blank, or else the end of the text.
_FIRST_LINE = re.compile(r"([^\s\ufeff][^\r\n]*|\Z)")


def edited(text: str, new_country: str | None) -> str:
    """Return the text with no serial console on the header, and with any new Wi-Fi country."""
    before, words, after = _split(text)
    words = [word for word in words if not _SERIAL_CONSOLE.fullmatch(word)]
    if new_country and new_country != country(text):
        words = [word for word in words if not word.startswith(_COUNTRY)]
        words.append(_COUNTRY + new_country)
    return before + " ".join(words) + after


def restored(text: str, backup: str) -> str:
    """Return the text with the backup's serial consoles put back.

    They go where they were, because the last console gets the boot messages.
    """
    before, words, after = _split(text)
    if not any(_SERIAL_CONSOLE.fullmatch(word) for word in words):
        _, backup_words, _ = _split(backup)
        for position, word in enumerate(backup_words):
            if _SERIAL_CONSOLE.fullmatch(word):
                words.insert(position, word)
    return before + " ".join(words) + after


def country(text: str) -> str | None:
    """Return the Wi-Fi country that the text sets, if it sets one."""
    _, words, _ = _split(text)
    codes = [word.removeprefix(_COUNTRY) for word in words if word.startswith(_COUNTRY)]
    if codes and codes[-1].isalpha():  # The code 00 means no country.
        return codes[-1]
    return None


def _split(text: str) -> tuple[str, list[str], str]:
    """Return what comes before the first line, that line's words, and what comes after it."""
    before, line, after = _FIRST_LINE.split(text, maxsplit=1)
    return before, line.split(" "), after
