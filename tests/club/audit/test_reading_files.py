import gzip

import pytest

from flagfall.club.audit.source import Source, zstd
from flagfall.rules.pgn.games import MAX_GAME_CHARACTERS, split_games
from tests.support.pgn import game

NAMES = ["Zoë", "Müller", "Šimon"]
TEXT = "".join(game(White=name) for name in NAMES)


def whites(blocks):
    return [each.tags()[0].get("white") for each in split_games(blocks)]


def saved(tmp_path, content):
    (tmp_path / "games").write_bytes(content)
    return Source(str(tmp_path / "games"))


def as_lichess_packs_it(content):
    """Several frames, each behind a skippable one, with a window too large for a decoder's default."""
    frames = b""
    for part in (content[:100], content[100:]):
        packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 28})
        frame = packer.compress(part) + packer.flush()
        frames += b"\x50\x2a\x4d\x18\x04\0\0\0" + len(frame).to_bytes(4, "little") + frame
    return frames


FORMS = {
    "latin": lambda: TEXT.encode("cp1252"),
    "utf-16": lambda: TEXT.replace("\n", "\r\n").encode("utf-16"),
    "old mac": lambda: TEXT.replace("\n", "\r").encode(),
    "double spaced": lambda: TEXT.replace("\n", "\r\r\n").encode(),
    "no blank lines": lambda: TEXT.replace("\n\n", "\n").encode(),
    "one line": lambda: TEXT.replace("\n", " ").encode(),
    "a title": lambda: f"Our games\n1. Round one\n\n{TEXT}".encode(),
    "joined files": lambda: b"".join(game(White=name).strip().encode("utf-8-sig") for name in NAMES),
    "gzip": lambda: gzip.compress(TEXT.encode()),
    "zstd": lambda: zstd.compress(TEXT.encode()),
    "lichess": lambda: as_lichess_packs_it(TEXT.encode()),
}


@pytest.mark.parametrize("form", FORMS)
def test_games_are_found_however_the_file_was_saved(tmp_path, form):
    source = saved(tmp_path, FORMS[form]())
    assert (whites(source.blocks()), source.damage) == (NAMES, None)


@pytest.mark.parametrize("pack", [gzip.compress, zstd.compress])
def test_archive_that_is_cut_short_gives_what_it_holds(tmp_path, pack):
    names = [str(number**3) for number in range(4000)]
    packed = pack("".join(game(White=name) for name in names).encode())
    source = saved(tmp_path, packed[: len(packed) // 2])
    found = whites(source.blocks())[:-1]
    assert len(found) > 1000
    assert (found, str(source.damage)) == (names[: len(found)], "the archive is cut short")


@pytest.mark.parametrize(
    "odd",
    [
        game("1. e4 { never closed", White="odd"),
        game('1. e4 { as in\n\n[Event "Hastings"]\n1-0\n1. d4 }', White="odd"),
        game("1. e4 {\n[%clk 0:01:00] }", White="odd"),
        game(White="odd").replace('night"]', "night"),
        game(White="odd").replace("[Black", "[nonsense]\n% a remark\n[Black"),
        '[Event "Tags only"]\n[White "odd"]\n\n',
    ],
)
def test_odd_game_hides_no_other(odd):
    assert whites([TEXT + odd + TEXT]) == [*NAMES, "odd", *NAMES]


def test_games_without_tags_are_told_apart():
    assert whites(["1. e4 e5 1-0\n1. d4 d5 0-1\n\n" + TEXT + "1. Nf3 *"]) == [None, None, *NAMES, None]


@pytest.mark.parametrize("size", [1, 7, 4001])
def test_where_the_blocks_end_changes_nothing(size):
    text = (TEXT + game('1. e4 { [Event "Hastings"] }') + "1. d4 *\n") * 20
    pieces = [text[start : start + size] for start in range(0, len(text), size)]
    assert list(split_games(pieces)) == list(split_games([text]))


def test_endless_game_is_not_kept_whole():
    games = list(split_games([game(), *["x" * 50_000] * 60, TEXT]))
    assert [each.too_long for each in games] == [True, False, False, False]
    assert len(games[0].movetext) < MAX_GAME_CHARACTERS * 1.1


def test_text_that_is_not_pgn_is_given_up_early():
    blocks = iter(["name,rating\n" * 1000] * 100)
    assert list(split_games(blocks)) == []
    assert len(list(blocks)) > 80


def test_bare_quote_is_kept_and_reported_but_an_escaped_one_is_only_kept():
    bare, escaped = split_games([game(TimeControl="15'/game & 10\"/move") + game(White=r"A \"B\" C")])
    assert bare.tags()[0]["timecontrol"] == "15'/game & 10\"/move"
    assert "TimeControl" in bare.tags()[1]
    assert (escaped.tags()[0]["white"], escaped.tags()[1]) == ('A "B" C', None)


@pytest.mark.parametrize("gap", ["\n", "\n\n", " "])
def test_any_repeated_tag_starts_a_game(gap):
    assert whites([gap.join(f'[White "{name}"]\n[Result "1-0"]' for name in NAMES)]) == NAMES


def test_tags_that_the_last_game_lacked_stay_with_their_own():
    first, second = split_games(['[White "Ann"]\n\n[Event "Cup"]\n[White "Bo"]\n\n1. e4 *'])
    assert (first.tags()[0], second.tags()[0]) == ({"white": "Ann"}, {"event": "Cup", "white": "Bo"})
