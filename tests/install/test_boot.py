"""The edits to config.txt and cmdline.txt, read back as the Pi's firmware would read them."""

import pytest

from tests.install.pi import CMDLINE_TXT, CONFIG_TXT, STOCK_CMDLINE, STOCK_CONFIG

CONFIGS = {
    "stock": STOCK_CONFIG,
    "notepad": "\ufeff" + STOCK_CONFIG.replace("\n", "\r\n"),
    "empty": "",
    "ends in another model's section": STOCK_CONFIG + "[cm4]\narm_boost=1",
    "ends in none": STOCK_CONFIG + "[none]\n",
    "raspi-config": "dtparam=spi=on\ndtparam=i2c_arm=off\nenable_uart=1\ndtoverlay=w1-gpio\n",
    "by model": "[pi4]\r\nenable_uart=1\r\n dtoverlay=spi0-1cs\r\n[pi5]\r\ndtparam=uart0=on\r\n",
    "several on a line": "dtparam=audio=on,spi=on,i2s=on\n# café\n",
    "kernel mux first": "\ufeffdtoverlay=i2c-mux,pca9548\ndtoverlay=imx708\n",
}


def as_booted(text, model):
    """Return the settings and overlays that apply to one model. A later setting wins."""
    settings = {}
    overlays = []
    applies = True
    for line in map(str.strip, text.removeprefix("\ufeff").splitlines()):
        key, _, value = line.partition("=")
        if line.startswith("["):
            applies = line in ("[all]", f"[{model}]")
        elif not applies or not line or line.startswith("#"):
            continue
        elif key == "dtoverlay":
            if value:
                overlays.append(value.split(",")[0])
        elif key == "dtparam":
            settings |= dict(pair.split("=") for pair in value.split(","))
        else:
            settings[key] = value
    return settings, overlays


@pytest.mark.parametrize("text", CONFIGS.values(), ids=CONFIGS)
def test_config_frees_the_pins_keeps_the_rest_and_is_given_back_exactly(pi, text):
    pi.write(CONFIG_TXT, text)
    pi.install()
    edited = pi.read(CONFIG_TXT)
    ours = {
        "i2c_arm": "on",
        "spi": "off",
        "i2s": "off",
        "enable_uart": "0",
        "force_eeprom_read": "0",
    }
    for model, more in (("pi4", {}), ("pi5", {"uart0": "off"})):
        settings, overlays = as_booted(text, model)
        harmless = [name for name in overlays if name in ("vc4-kms-v3d", "imx708")]
        assert as_booted(edited, model) == (settings | ours | more, harmless)
    assert edited.count("\r\n") == (edited.count("\n") if "\r" in text else 0)
    pi.install()
    assert pi.read(CONFIG_TXT) == edited
    pi.install("--uninstall")
    assert pi.read(CONFIG_TXT) == text


def test_bytes_that_are_not_utf8_are_kept(pi):
    pi.path(CONFIG_TXT).write_bytes(b"# caf\xe9")
    assert pi.install() == 0
    assert pi.path(CONFIG_TXT).read_bytes().startswith(b"# caf\xe9\n")


@pytest.mark.parametrize("again", [False, True])
def test_later_edits_outlive_an_uninstall(pi, again):
    pi.write(CONFIG_TXT, "dtoverlay=w1-gpio\n[cm4]\notg_mode=1\n")
    pi.install()
    pi.write(CONFIG_TXT, pi.read(CONFIG_TXT) + "dtparam=spi=on\n")
    pi.write(CMDLINE_TXT, pi.read(CMDLINE_TXT).replace("\n", " quiet\n"))
    if again:
        pi.install()
        assert as_booted(pi.read(CONFIG_TXT), "pi5")[0]["spi"] == "off"
    pi.install("--uninstall")
    assert pi.read(CONFIG_TXT) == "dtoverlay=w1-gpio\n[cm4]\notg_mode=1\n[all]\ndtparam=spi=on\n"
    assert pi.read(CMDLINE_TXT) == STOCK_CMDLINE.replace("\n", " quiet\n")


@pytest.mark.parametrize(
    ("text", "edited"),
    [
        ("console=serial0,115200 console=tty1 root=/x\n", "console=tty1 root=/x\n"),
        ("console=tty1 root=/x console=ttyAMA0,115200\r\n", "console=tty1 root=/x\r\n"),
        ('\ufeffconsole=ttyS0 root=/x  a="b  c"', '\ufeffroot=/x  a="b  c"'),
        ("root=/x console=serial0\n\n# console=serial0\n", "root=/x\n\n# console=serial0\n"),
        ("console=ttyAMA10,115200 root=/x", "console=ttyAMA10,115200 root=/x"),
    ],
)
def test_cmdline_loses_only_the_console_on_the_header(pi, text, edited):
    pi.write(CMDLINE_TXT, text)
    pi.install()
    assert pi.read(CMDLINE_TXT) == edited
    pi.install("--uninstall")
    assert pi.read(CMDLINE_TXT) == text


def test_the_country_stays_on_the_one_line_and_replaces_the_last(pi):
    pi.write(CMDLINE_TXT, "cfg80211.ieee80211_regdom=US root=/x\r\n")
    pi.install("--country", "GB")
    assert pi.read(CMDLINE_TXT) == "root=/x cfg80211.ieee80211_regdom=GB\r\n"


def test_a_system_upgraded_from_bullseye_is_edited_in_boot(pi):
    for name in ("config.txt", "cmdline.txt"):
        pi.path(f"/boot/firmware/{name}").replace(pi.path(f"/boot/{name}"))
    assert pi.install() == 0
    assert as_booted(pi.read("/boot/config.txt"), "pi4")[0]["i2c_arm"] == "on"
    assert not pi.files("/boot/firmware")
