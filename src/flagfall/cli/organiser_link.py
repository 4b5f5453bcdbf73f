"""`flagfall organiser-link`."""

from flagfall.cli.options import DEFAULT_DATA, Data, Database


def organiser_link(data: Data = DEFAULT_DATA, database: Database = None) -> None:
    """Print a new link that signs the organiser in, once. Works while the server runs."""
    from flagfall.cli.folder import changing, new_organiser_link, opened_club

    with opened_club(data, database) as engine, changing(engine) as connection:
        link = new_organiser_link(connection)
    print(link)
