"""`flagfall token`."""

from typing import Annotated

import typer

from flagfall.cli.options import DEFAULT_DATA, Data, Database


def token(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The player, who is created if need be.")],
    data: Data = DEFAULT_DATA,
    database: Database = None,
    organiser: Annotated[bool, typer.Option("--organiser", help="Make the player an organiser.")] = False,
    bot: Annotated[bool, typer.Option("--bot", help="Create the player as a bot account.")] = False,
) -> None:
    """Print a new API token. Works while the server runs."""
    from flagfall.cli.folder import changing, opened_club
    from flagfall.club.accounts.enrolment import issue_token
    from flagfall.infra.rooms.timekeeper import wall_ms

    with opened_club(data, database) as engine, changing(engine) as connection:
        secret = issue_token(connection, name, wall_ms(), organiser=organiser, bot=bot)
    print(secret)
