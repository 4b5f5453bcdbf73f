"""`flagfall sign-in-code`."""

from typing import Annotated

import typer

from flagfall.cli.options import DEFAULT_DATA, Data, Database


def sign_in_code(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Such as a teacher who has lost their password.")],
    data: Data = DEFAULT_DATA,
    database: Database = None,
) -> None:
    """Print a code that signs somebody in, once. Works while the server runs."""
    from flagfall.cli.folder import changing, opened_club
    from flagfall.club.accounts.enrolment import issue_code_by_name
    from flagfall.infra.rooms.timekeeper import wall_ms

    with opened_club(data, database) as engine, changing(engine) as connection:
        code = issue_code_by_name(connection, name, wall_ms())
    print(code)
