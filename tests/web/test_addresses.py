"""The names that the server answers to, and the socket that it listens on."""

import socket
from unittest.mock import Mock

import pytest

from quiltsolve.errors import InputError
from quiltsolve.web.guard import is_ours
from quiltsolve.web.server import listen


def test_an_open_server_answers_to_addresses_but_not_to_names():
    assert is_ours("192.0.2.7:80", "0.0.0.0") and is_ours("[::1]:80", "127.0.0.1")
    assert not is_ours("192.0.2.7:80", "127.0.0.1") and not is_ours("example.test", "0.0.0.0")


@pytest.mark.parametrize(
    ("machine", "host"),
    [
        ("Mac.local", "mac.local:8765"),
        ("Mac.local", "mac"),
        ("mac", "MAC.local.:8765"),
        ("box.lan", "box.lan:8765"),
        ("box.lan", "box.local"),
        ("box", "box.lan"),
        ("box.office.test", "box.office.test"),
    ],
)
def test_the_machines_own_names_are_accepted(monkeypatch, machine, host):
    monkeypatch.setattr(socket, "gethostname", lambda: machine)
    assert is_ours(host, "0.0.0.0")
    assert not is_ours(f"{machine}.example.test", "0.0.0.0")
    assert not is_ours("other.local", "0.0.0.0")


def test_connections_send_without_delay():
    with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        with listener.accept()[0] as connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_every_ipv6_address_means_ipv4_too(monkeypatch):
    monkeypatch.setattr(socket, "create_server", Mock())
    listen("::", 0)
    assert socket.create_server.call_args.kwargs == {"family": socket.AF_INET6, "dualstack_ipv6": True}


@pytest.mark.parametrize("number", [-2, 8, 11001], ids=["Linux", "macOS", "Windows"])
def test_an_unknown_host_is_called_so(monkeypatch, number):
    monkeypatch.setattr(socket, "getaddrinfo", Mock(side_effect=socket.gaierror(number, "not known")))
    with pytest.raises(InputError, match="no such address"):
        listen("nowhere.test", 0)
