import ifaddr
import pytest

from kismet_table.webui.addresses import laptop_address, network_addresses


def test_the_home_network_comes_first(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "eth1": "169.254.3.4",
        "eth0": "10.0.0.7",
        "wlan0": "192.168.1.5",
        "wlan1": ("fe80::1", 0, 2),
    }
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in interfaces.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network_addresses("0.0.0.0", 8642) == [
        f"http://{host}:8642" for host in ("192.168.1.5", "10.0.0.7", "192.168.56.1", "172.17.0.1")
    ]
    assert laptop_address("0.0.0.0", 8642) == "http://127.0.0.1:8642"


@pytest.mark.parametrize(
    ("host", "laptop", "network"),
    [
        ("127.0.0.1", "http://127.0.0.1:80", []),
        ("::1", "http://[::1]:80", []),
        ("192.168.1.5", None, ["http://192.168.1.5:80"]),
    ],
)
def test_a_named_host_is_the_only_address(host, laptop, network):
    assert (laptop_address(host, 80), network_addresses(host, 80)) == (laptop, network)
