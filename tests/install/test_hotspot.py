"""The installer's --hotspot option."""

from tests.install.pi import CMDLINE_TXT, Pi, read_ini

PROFILE = "/etc/NetworkManager/system-connections/liars-table.nmconnection"


def test_each_table_gets_a_secret_password_of_its_own(tmp_path, capsys):
    passwords = set()
    for name in "ab":
        pi = Pi(tmp_path / name)
        assert pi.install("--hotspot", "--country", "GB") == 0
        profile = read_ini(pi.read(PROFILE))
        password = profile["wifi-security"]["psk"]
        assert 12 <= len(password) <= 63
        assert (
            f"{profile['wifi']['ssid']} and its password is {password}" in capsys.readouterr().out
        )
        assert profile["wifi"]["mode"] == "ap"
        assert profile["ipv4"]["method"] == "shared"
        assert pi.path(PROFILE).stat().st_mode & 0o777 == 0o600  # NetworkManager insists.
        assert [name for name, file in pi.files().items() if password in str(file)] == [PROFILE]
        assert password not in str(pi.commands)
        assert "dnsmasq-base" in pi.packages
        assert pi.wifi == {"unblock wifi", "radio wifi on"}  # Nothing that drops a connection.
        passwords.add(password)
    assert len(passwords) == 2


def test_upgrades_keep_the_password_and_can_show_it_again(pi, capsys):
    pi.write(CMDLINE_TXT, "root=/x cfg80211.ieee80211_regdom=US")  # As Raspberry Pi Imager sets it.
    pi.install("--hotspot")
    profile = pi.read(PROFILE)
    for version, flags in (("second", []), ("third", ["--hotspot"])):
        capsys.readouterr()
        pi.pull(version)
        assert pi.install(*flags) == 0
        assert pi.read(PROFILE) == profile
    assert read_ini(profile)["wifi-security"]["psk"] in capsys.readouterr().out


def test_network_manager_is_never_forced_on_a_system(pi, capsys):
    pi.packages.remove("network-manager")
    pi.save_packages()
    assert pi.install("--hotspot", "--country", "GB") == 2
    assert pi.commands == []
    assert "needs NetworkManager" in capsys.readouterr().err
