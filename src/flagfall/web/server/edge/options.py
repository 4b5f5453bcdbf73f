"""The server's network options."""

from dataclasses import dataclass, field

from flagfall.web.server.edge.limits import Limits
from flagfall.web.server.edge.proxy import Proxy
from flagfall.web.server.tls import Certificate


@dataclass(frozen=True, slots=True)
class Edge:
    limits: Limits
    proxy: Proxy = field(default_factory=Proxy)
    certificate: Certificate | None = None
