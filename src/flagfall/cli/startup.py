"""Starting the server: the folder, the port, and what the organiser reads in the terminal."""

import asyncio
import errno
import io
import logging
import shlex
import shutil
import socket
import sys
from contextlib import nullcontext, suppress
from pathlib import Path

import segno
from rich.console import Console
from sqlalchemy import Engine
from uvicorn.loops.auto import auto_loop_factory

from flagfall.cli.folder import changing, new_organiser_link, only_server, opened_club
from flagfall.cli.options import DEFAULT_DATA
from flagfall.live.host import running_club
from flagfall.live.outside_engine import OutsideEngine
from flagfall.live.tenure import Tenure
from flagfall.live.thinkers import Thinkers
from flagfall.refusal import Refused
from flagfall.store import settings
from flagfall.web.network import Network
from flagfall.web.pages.flag_fall.desk import Desk
from flagfall.web.server import Server
from flagfall.web.site import Site
from flagfall.web.tls import Certificate

BACKLOG = 2048
OPEN_FILES = 10_000


def run_club(
    folder: Path,
    host: str,
    port: int,
    certificate: Certificate | None,
    outside: OutsideEngine | None,
    *,
    show_qr: bool,
    database: str | None = None,
    nats: str | None = None,
) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    _allow_many_connections()
    # In PostgreSQL it is the leases that keep servers apart.
    lock = nullcontext() if database else only_server(folder)
    with lock, _listen(host, port) as listener, opened_club(folder, database) as engine:
        bound_host, bound_port = listener.getsockname()[:2]
        network = Network(bound_host, bound_port, scheme="https" if certificate else "http")
        with changing(engine) as connection:
            settings.put(connection, settings.LOCAL_ADDRESS, network.local_url)
            link = new_organiser_link(connection)

        async def serve() -> None:
            thinkers = Thinkers.for_this_computer(outside)
            node = _node(engine, nats) if database else None
            async with outside or nullcontext(), running_club(engine, thinkers=thinkers, tenure=node) as club:
                site = Site(club, network, Desk(club.now))
                server = Server(site, certificate)
                _greet(folder, network, await site.join_url(), link, outside, show_qr=show_qr)
                await server.serve_until_stopped(listener)

        with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
            runner.run(serve())


def _node(engine: Engine, nats: str | None) -> Tenure:
    # It needs the optional packages.
    from flagfall.cluster.node import Node

    return Node(engine, nats)


def _allow_many_connections() -> None:
    """macOS allows a process 256 open files by default, which one school would use up."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if 0 <= soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, TypeError) as error:
        number = error.errno if isinstance(error, OSError) else None
        if number == errno.EADDRINUSE:
            raise Refused(f"Port {port} is in use by another program. Choose another with --port.") from None
        if number == errno.EACCES:
            raise Refused(f"This user may not listen on port {port}. Choose one above 1023 with --port.") from None
        raise Refused(f"Cannot listen on {host}: is it an address of this computer? Try --lan instead.") from None


def _greet(
    folder: Path, network: Network, join_url: str, link: str, outside: OutsideEngine | None, *, show_qr: bool
) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    say = Console(soft_wrap=True, markup=False, emoji=False, highlight=False).print
    say(f"Flagfall is running at {network.local_url}", style="bold")
    if network.is_local_only:
        say("Only this computer can reach it. To let phones join, start it with --lan.")
    elif not network.addresses():
        say("This computer is on no network, so phones cannot reach it yet. Join a Wi-Fi network or a hotspot.")
    else:
        say(f"Players on the same network join at {join_url}", style="bold")
    if show_qr:
        drawing = io.StringIO()
        segno.make(join_url, micro=False).terminal(drawing, compact=True, border=2)
        # The drawing inks the light squares, so it is only a QR code in light on dark.
        say(drawing.getvalue().rstrip("\n"), style="bright_white on black")
    where = "" if folder == DEFAULT_DATA else f" --data {shlex.quote(str(folder))}"
    say(f"\nSign in as the organiser with this link. It works once:\n  {link}")
    program = "flagfall" if shutil.which("flagfall") else f"{shlex.quote(sys.executable)} -m flagfall"
    say(f"For a new link, run: {program} organiser-link{where}")
    if outside:
        say(
            f"\n{outside.name} moves for house players of strength {outside.from_strength} and up. {_limit_of(outside)}"
        )
    say(f"\nThe club's data is in {folder}. Press Ctrl+C to stop.")


def _limit_of(outside: OutsideEngine) -> str:
    if outside.elo_range is None:
        return "It has no UCI_Elo setting, so it plays at its full strength."
    return "It can be set from {} to {}.".format(*outside.elo_range)
