"""Stands between `accounts.outbound` and the network, in every test."""

import socket

import pytest

from accounts import outbound

OWN_PORTS = set()  # of the servers that tests have started on 127.0.0.1


class Network:
    def __init__(self):
        self.names = {}  # the fake resolver's: a name's IP addresses
        self.routes = {}  # an (address, port) that leads to one of OWN_PORTS
        self.looked_up = []
        self.dialled = []

    def resolve(self, host, port):
        self.looked_up.append(host)
        if host not in self.names:
            raise socket.gaierror(socket.EAI_NONAME, host)
        return self.names[host]

    def own_port(self, address, port):
        self.dialled.append((address, port))
        own = port if address == "127.0.0.1" else None
        if (own := self.routes.get((address, port), own)) not in OWN_PORTS:
            raise ConnectionRefusedError
        return own


@pytest.fixture(autouse=True)
def network(monkeypatch):
    """No name is really looked up, and nothing is dialled but the tests' own servers."""
    made, dial = Network(), outbound.dial

    def fenced(address, port, seconds):
        return dial("127.0.0.1", made.own_port(address, port), seconds)

    monkeypatch.setattr(outbound, "_resolve", made.resolve)
    monkeypatch.setattr(outbound, "dial", fenced)
    return made
