"""`flagfall serve`."""

from pathlib import Path
from typing import Annotated

import typer

from flagfall.cli.options import DEFAULT_DATA, Data
from flagfall.refusal import Refused

DEFAULT_PORT = 8064


def serve(
    data: Data = DEFAULT_DATA,
    host: Annotated[str | None, typer.Option(metavar="H", help="Listen on this address only.")] = None,
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")] = DEFAULT_PORT,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on the same network join.")] = False,
    tls_cert: Annotated[Path | None, typer.Option(metavar="FILE", help="Serve https with this certificate.")] = None,
    tls_key: Annotated[Path | None, typer.Option(metavar="FILE", help="The certificate's private key.")] = None,
) -> None:
    """Run the club."""
    from flagfall.web.tls import Certificate

    if (tls_cert is None) != (tls_key is None):
        raise Refused("Give --tls-cert and --tls-key together. They may name the same file.")
    certificate = Certificate(tls_cert, tls_key) if tls_cert and tls_key else None
    if certificate:
        certificate.check()

    from flagfall.cli.startup import run_club

    run_club(data, host or ("0.0.0.0" if lan else "127.0.0.1"), port, certificate, show_qr=lan)
