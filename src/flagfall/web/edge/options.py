"""What a server is told about its place on the network."""

from dataclasses import dataclass, field

from flagfall.web.edge.limits import Limits
from flagfall.web.edge.proxy import Proxy
from flagfall.web.tls import Certificate


@dataclass(frozen=True, slots=True)
class Edge:
    limits: Limits
    proxy: Proxy = field(default_factory=Proxy)
    certificate: Certificate | None = None
