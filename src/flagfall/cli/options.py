"""The options that commands share."""

from pathlib import Path
from typing import Annotated

import platformdirs
import typer

DEFAULT_DATA = platformdirs.user_data_path("flagfall", appauthor=False)

Data = Annotated[Path, typer.Option(metavar="DIR", help="The folder that holds the club's data.")]
Database = Annotated[
    str | None,
    typer.Option(metavar="URL", envvar="FLAGFALL_DATABASE", help="The PostgreSQL database that holds the club's data."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Moves = Annotated[int, typer.Option(metavar="N", help="The length of game to allow for.")]
RulesName = Annotated[str, typer.Option("--rules", metavar="R", help="fide, lichess, chesscom or uschess.")]
