"""The systemd unit that the installer writes."""

import shutil
import subprocess

from tests.install.pi import UNIT, read_ini
from tests.support.shared import skip_unless


def test_systemd_finds_nothing_wrong_with_the_unit(installed, tmp_path):
    skip_unless(shutil.which("systemd-analyze"), "needs systemd-analyze, from the systemd package")
    # It checks that the program is there, so it is pointed at the one that was installed.
    text = installed.read(UNIT)
    program = read_ini(text)["Service"]["ExecStart"].split()[0]
    installed.path(program).chmod(0o755)
    unit = tmp_path / "liars-table.service"
    unit.write_text(text.replace(program, str(installed.path(program))))
    verdict = subprocess.run(
        ["systemd-analyze", "verify", unit], capture_output=True, text=True, check=False
    )
    # A misspelt key is only a warning. Other units on this computer may have their own.
    ours = [line for line in verdict.stderr.splitlines() if unit.name in line]
    assert verdict.returncode == 0
    assert ours == []


def test_the_table_is_watched_and_restarted_for_ever(installed):
    unit = read_ini(installed.read(UNIT))
    service = unit["Service"]
    assert service["ExecStart"].endswith(
        "/liars-table play --config /etc/liars-table/table.toml --data /var/lib/liars-table"
    )
    assert service["Type"] == "notify"
    assert service["Restart"] == "always"
    assert unit["Unit"]["StartLimitIntervalSec"] == "0"
    assert int(service["WatchdogSec"]) >= 10
    assert int(service["TimeoutStartSec"]) >= 120
    assert service["WorkingDirectory"] == f"/var/lib/{service['StateDirectory']}"


def test_hardening_leaves_the_devices_in_reach(installed):
    # ProtectClock closes /dev as a side effect, and libcamera finds cameras over netlink.
    harmful = {
        "PrivateDevices",
        "DevicePolicy",
        "DeviceAllow",
        "ProtectClock",
        "PrivateUsers",
        "ProcSubset",
        "PrivateNetwork",
        "RestrictAddressFamilies",
        "MemoryDenyWriteExecute",
    }
    assert not harmful & set(read_ini(installed.read(UNIT))["Service"])
