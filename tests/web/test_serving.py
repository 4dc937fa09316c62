import re
import socket
from types import SimpleNamespace

import psutil
import pytest

import belote_sim
from belote_sim import InputError
from belote_sim.web import serving
from tests.support.table import served, started

QUIET = {"no_browser": True, "port": 0}


def interfaces(monkeypatch, *addresses):
    own = [SimpleNamespace(family=socket.AF_INET, address=each) for each in addresses]
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"any": own})


@pytest.fixture
def listened(monkeypatch):
    """The addresses that it would listen on. It gets loopback for each, and returns at once."""
    addresses, real = [], serving.listening

    def listening(address, port):
        addresses.append(address)
        return real(serving.LOOPBACK, 0)

    monkeypatch.setattr(serving, "listening", listening)
    monkeypatch.setattr("uvicorn.Server.run", lambda server, sockets: None)
    interfaces(monkeypatch, "127.0.0.1", "203.0.113.7", "192.168.1.20")
    return addresses


def test_it_listens_on_loopback_alone(listened, tmp_path, capsys):
    belote_sim.play(data=tmp_path, **QUIET)
    assert listened == ["127.0.0.1"]
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\n", capsys.readouterr().out)


def test_the_home_network_gets_private_addresses_and_a_new_secret(listened, tmp_path, capsys):
    secrets = set()
    for _ in range(2):
        belote_sim.play(data=tmp_path, home_network=True, **QUIET)
        own, for_phones = capsys.readouterr().out.splitlines()
        secrets.add(re.fullmatch(r"http://127\.0\.0\.1:\d+/(\w{16})/", own)[1])
        assert for_phones.endswith(own.replace("127.0.0.1", "192.168.1.20"))
    assert listened == ["127.0.0.1", "192.168.1.20"] * 2 and len(secrets) == 2


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"home_network": True}, "on no home network"),
        ({"lang": "de"}, "Choose from: en, fr"),
        ({"partner": "nobody"}, "Unknown strategy"),
        ({"port": 70000}, "port must be"),
    ],
)
def test_a_wrong_option_is_refused(wrong, message, tmp_path, monkeypatch):
    interfaces(monkeypatch, "127.0.0.1", "203.0.113.7")
    with pytest.raises(InputError, match=message):
        belote_sim.play(data=tmp_path, **QUIET | wrong)


def test_a_folder_or_a_port_that_is_in_use_is_refused(tmp_path):
    with served(tmp_path) as client:
        with pytest.raises(InputError, match="Another belote-sim"):
            belote_sim.play(data=tmp_path, **QUIET)
        port = int(client.address.strip("/").rpartition(":")[2])
        with pytest.raises(InputError, match="Try another --port"):
            belote_sim.play(data=tmp_path / "other", no_browser=True, port=port)


@pytest.mark.slow
def test_the_command_goes_on_with_the_match_after_a_kill(tmp_path):
    with started(tmp_path, "--lang", "fr", "--rules", "ffb:target=700") as first:
        assert '<html lang="fr">' in first.request("GET", "")[1]
        first.new_match(rules="ffb:target=700")
        table = first.play_until(lambda picture: len(picture["calls"]) > 0)
    with served(tmp_path, seed=None) as second:
        assert second.table == table
        assert second.finish_the_deal()["sheet"]["target"] == 700
