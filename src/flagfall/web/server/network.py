"""How other devices reach this machine, and which of them have."""

import ipaddress
import re
from dataclasses import dataclass, field

import ifaddr
from cachetools import FIFOCache

from flagfall.i18n import Message, msg

MOST_DEVICES = 500
VIRTUAL_ADAPTER = re.compile(r"docker|veth|br-|virbr|vmnet|vbox|virtual|vmware|tun|tap|wg|tailscale|zt", re.IGNORECASE)
DEVICE_KINDS = {
    "iPhone": msg("iPhone"),
    "iPad": msg("iPad"),
    "Android": msg("Android device"),
    "CrOS": msg("Chromebook"),
    "Windows": msg("Windows computer"),
    "Macintosh": msg("Mac or iPad"),
    "Linux": msg("Linux computer"),
}


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    adapter: str

    @property
    def unlikeliness(self) -> tuple[bool, ...]:
        """Orders addresses so that the one a phone can most likely reach comes first."""
        ip = ipaddress.ip_address(self.host)
        virtual = VIRTUAL_ADAPTER.search(self.adapter) is not None
        return ip.is_link_local, virtual, not ip.is_private, not self.host.startswith("192.168.")


@dataclass(frozen=True, slots=True)
class Device:
    host: str
    kind: Message
    seen_at: int


def machine_addresses() -> list[Address]:
    """Returns this machine's addresses, read anew each time since a laptop may change networks."""
    found = [
        Address(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ipaddress.ip_address(ip.ip).is_loopback
    ]
    return sorted(found, key=lambda address: address.unlikeliness)


@dataclass(slots=True)
class Network:
    bound_host: str
    port: int
    devices: FIFOCache[str, Device] = field(default_factory=lambda: FIFOCache(MOST_DEVICES))
    scheme: str = "http"
    public_url: str | None = None
    """Where people reach the club, if that is by a name or through a proxy."""

    @property
    def is_local_only(self) -> bool:
        return not self.public_url and ipaddress.ip_address(self.bound_host).is_loopback

    @property
    def local_url(self) -> str:
        everywhere = ipaddress.ip_address(self.bound_host).is_unspecified
        return self.url("127.0.0.1" if everywhere else self.bound_host)

    def addresses(self) -> list[Address]:
        """Returns the addresses that the organiser may choose between."""
        if self.public_url:
            return []
        if ipaddress.ip_address(self.bound_host).is_unspecified:
            return machine_addresses()
        return [] if self.is_local_only else [Address(self.bound_host, "given with --host")]

    def url(self, host: str) -> str:
        return f"{self.scheme}://[{host}]:{self.port}" if ":" in host else f"{self.scheme}://{host}:{self.port}"

    def join_url(self, chosen_host: str | None) -> str:
        """The organiser's choice while the machine still has that address, and otherwise the likeliest."""
        hosts = [address.host for address in self.addresses()]
        if not hosts:
            return self.public_url or self.local_url
        return self.url(chosen_host if chosen_host is not None and chosen_host in hosts else hosts[0])

    def note_device(self, host: str, user_agent: str, now: int) -> None:
        kind = next((name for mark, name in DEVICE_KINDS.items() if mark in user_agent), msg("Device"))
        self.devices.pop(host, None)
        self.devices[host] = Device(host, kind, now)
