"""Turning a text file's bytes into text."""

from charset_normalizer import CharsetMatch, from_bytes

CODE_PAGES = {
    "utf_8": ("Unicode", ""),
    "cp1252": ("Western European", ""),
    "cp1250": ("Central European", "bs cs hr hu pl ro sk sl sq"),
    "cp1254": ("Turkish", "az tr"),
    "cp1257": ("Baltic", "et lt lv"),
    "cp1251": ("Cyrillic", "be bg kk mk ru sr uk"),
    "cp1253": ("Greek", "el"),
    "cp1255": ("Hebrew", "he"),
    "cp1256": ("Arabic", "ar fa ur"),
    "cp874": ("Thai", "th"),
    "cp932": ("Japanese", "ja"),
    "gb18030": ("Simplified Chinese", "zh"),
    "cp950": ("Traditional Chinese", ""),
    "cp949": ("Korean", "ko"),
    "mac_roman": ("Old Mac", ""),
    "cp850": ("MS-DOS", ""),
    "utf_16": ("Unicode", ""),
    "utf_16_le": ("Unicode", ""),
    "utf_16_be": ("Unicode", ""),
    "utf_32": ("Unicode", ""),
}
"""What each is called, and the languages whose Windows saves in it. The commonest comes first."""


def decodings(data: bytes, language: str) -> list[tuple[str, str]]:
    """Each plausible text, with the name of its alphabet, the likeliest first.

    A few names are too little to tell one code page from another, so the teacher's language breaks the tie.
    """

    def ranked(match: CharsetMatch) -> tuple[bool, float, int, str, str]:
        pages = [page for page in CODE_PAGES if page in match.could_be_from_charset]
        expected = any(page.startswith("utf") or language in CODE_PAGES[page][1].split() for page in pages)
        return not expected, round(match.chaos, 1), [*CODE_PAGES].index(pages[0]), CODE_PAGES[pages[0]][0], str(match)

    found = sorted(map(ranked, from_bytes(data, cp_isolation=[*CODE_PAGES], threshold=0.5)))
    texts = [(alphabet, text) for *_, alphabet, text in found]
    return texts[:1] if texts and texts[0][0] == "Unicode" else texts
