"""The cells of an xlsx file."""

import warnings
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

from flagfall.club.class_list.table import MOST_COLUMNS, MOST_ROWS, Table, table_of
from flagfall.refusal import Refused

LARGEST_UNPACKED_MB = 10
MOST_SHEETS = 40
SAVE_AS = "Save the list as .xlsx or CSV, or copy the names and paste them."


def sheets(data: bytes) -> list[tuple[str, Table]]:
    """Each sheet that is not hidden, by its title. The one that was open when the file was saved comes first."""
    try:
        _check_is_a_small_workbook(data)
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions, which are not read.
            return _read(data)
    except Refused:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise.
        raise Refused(f"That spreadsheet is damaged, and cannot be opened. {SAVE_AS}") from error


def _check_is_a_small_workbook(data: bytes) -> None:
    with ZipFile(BytesIO(data)) as archive:
        parts = archive.namelist()
        if "content.xml" in parts:
            raise Refused(f"That is an OpenDocument file (.ods or .odt), which Flagfall cannot read. {SAVE_AS}")
        if "xl/workbook.xml" not in parts:
            raise Refused(f"That file is not an .xlsx spreadsheet. {SAVE_AS}")
        # zipfile never unpacks more than a part declares, so the declared sizes can be trusted.
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED_MB * 2**20:
            raise Refused(f"That spreadsheet unpacks to over {LARGEST_UNPACKED_MB} MB. Copy the names and paste them.")


def _read(data: bytes) -> list[tuple[str, Table]]:
    from openpyxl import load_workbook  # Slow to import, and seldom needed.

    with closing(load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book:
        shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        if len(shown) > MOST_SHEETS:
            raise Refused(f"That spreadsheet has over {MOST_SHEETS} sheets. Copy the names and paste them.")
        return [
            (sheet.title, table_of(sheet.iter_rows(max_row=MOST_ROWS + 1, max_col=MOST_COLUMNS, values_only=True)))
            for sheet in sorted(shown, key=lambda sheet: sheet is not book.active)
        ]
