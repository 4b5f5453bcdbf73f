"""The certificate that lets the club be served over https."""

import ssl
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from flagfall.i18n import verbatim
from flagfall.rules.refusal import Refused


@dataclass(frozen=True, slots=True)
class Certificate:
    chain: Path
    key: Path

    def check(self) -> None:
        """Refuses in plain words what the server would only fail on after announcing itself."""

        def no_password() -> NoReturn:
            raise Refused(verbatim(f"The key in {self.key} has a password. Give a copy without one."))

        for path in (self.chain, self.key):
            try:
                path.open("rb").close()
            except OSError as error:
                raise Refused(verbatim(f"Cannot read {path}: {error.strerror}.")) from None
        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(self.chain, self.key, no_password)
        except ssl.SSLError:
            raise Refused(
                verbatim(f"{self.chain} and {self.key} are not a PEM certificate and its private key.")
            ) from None
