"""`flagfall serve`."""

from typing import Annotated

import typer

from flagfall.cli.options import DEFAULT_DATA, Data

DEFAULT_PORT = 8064


def serve(
    data: Data = DEFAULT_DATA,
    host: Annotated[str | None, typer.Option(metavar="H", help="Listen on this address only.")] = None,
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")] = DEFAULT_PORT,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on the same network join.")] = False,
) -> None:
    """Run the club."""
    from flagfall.cli.startup import run_club

    run_club(data, host or ("0.0.0.0" if lan else "127.0.0.1"), port, show_qr=lan)
