"""Nothing here touches a real network: the adapters, the route and the responder are all fakes."""

import contextlib
import sys
from types import SimpleNamespace

import ifaddr
import pytest
import zeroconf

from kismet_table.startup.local_name import announce
from kismet_table.webui import addresses
from kismet_table.webui.addresses import Addresses

INTERFACES = {
    "lo": "127.0.0.1",
    "utun3": "10.8.0.2",
    "docker0": "172.17.0.1",
    "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
    "eth1": "169.254.3.4",
    "eth0": "10.0.0.7",
    "wlan0": "192.168.1.5",
    "wlan1": ("fe80::1", 0, 2),
}


@pytest.fixture(autouse=True)
def network(monkeypatch):
    network = SimpleNamespace(routed=None, taken=[], announced=[], broken=False)

    class Responder(contextlib.AbstractContextManager):
        def __init__(self, interfaces):
            if network.broken:
                raise OSError("Address already in use")

        def register_service(self, service):
            if service.server in network.taken:
                raise zeroconf.NonUniqueNameException
            network.announced.append((service.server, *service.parsed_addresses(), service.port))

        def __exit__(self, *_):
            network.announced.append("goodbye")

    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in INTERFACES.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "_default_route", lambda: network.routed)
    monkeypatch.setattr(zeroconf, "Zeroconf", Responder)
    return network


def names_while(table, *steps):
    """Announces, takes a step at each wait, and stops after the last. Gives the table's name at each."""
    names = []
    with contextlib.closing(announce(table)) as chore:
        for step in steps:
            next(chore)
            names.append(table.local_name)
            step()
    return names


def test_with_no_route_the_likeliest_home_network_comes_first():
    table = Addresses("0.0.0.0", 8642)
    assert table.hosts() == ["192.168.1.5", "10.0.0.7", "192.168.56.1", "172.17.0.1", "10.8.0.2"]
    assert table.laptop() == "http://127.0.0.1:8642"


@pytest.mark.parametrize(("routed", "first"), [("10.0.0.7", "10.0.0.7"), ("10.8.0.2", "192.168.1.5")])
def test_the_default_route_comes_first_unless_it_is_a_vpn(network, routed, first):
    network.routed = routed
    assert Addresses("0.0.0.0", 8642).network()[0] == f"http://{first}:8642"


@pytest.mark.parametrize(
    ("host", "laptop", "others"),
    [
        ("127.0.0.1", "http://127.0.0.1:80", []),
        ("::1", "http://[::1]:80", []),
        ("192.168.1.5", None, ["http://192.168.1.5:80"]),
    ],
)
def test_a_named_host_is_the_only_address(host, laptop, others):
    assert (Addresses(host, 80).laptop(), Addresses(host, 80).network()) == (laptop, others)


def test_the_name_follows_the_table_to_a_new_address(network):
    names = names_while(Addresses("0.0.0.0", 8642), lambda: setattr(network, "routed", "10.0.0.7"), list)
    assert names == ["kismet-table.local"] * 2
    old, new = (("kismet-table.local.", host, 8642) for host in ("192.168.1.5", "10.0.0.7"))
    assert network.announced == [old, "goodbye", new, "goodbye"]


def test_a_second_table_in_the_house_takes_the_next_name(network):
    network.taken = ["kismet-table.local."]
    assert names_while(Addresses("0.0.0.0", 8642), list) == ["kismet-table-2.local"]


@pytest.mark.parametrize(("host", "broken"), [("127.0.0.1", False), ("0.0.0.0", True)])
def test_on_loopback_or_without_multicast_there_is_no_name(network, host, broken):
    network.broken = broken
    assert (names_while(Addresses(host, 8642), list), network.announced) == ([None], [])


def test_without_its_library_there_is_no_name(monkeypatch):
    monkeypatch.setitem(sys.modules, "zeroconf", None)
    assert names_while(Addresses("0.0.0.0", 8642), list, list) == [None, None]
