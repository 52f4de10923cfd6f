import io
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kingsley import deal
from kingsley.formats.lines import MAX_CHARACTERS
from kingsley.formats.played_games import played_game
from kingsley.formats.reading import read_entries, read_position
from kingsley.formats.text_format import format_position
from kingsley.game.errors import InputError
from kingsley.game.moves import TURN
from kingsley.game.validation import check_position
from sample_games import positions, quick, read_positions

START = deal(1)
FIELDS = START.to_json()
JSON, TEXT = json.dumps(FIELDS), format_position(START)


class Endless(io.BufferedIOBase):
    """A pipe that repeats itself for ever."""

    def __init__(self, opening, refrain):
        self.unread, self.refrain = opening.encode(), refrain.encode()

    def read1(self, size):
        self.unread += self.refrain * (1 + size // len(self.refrain))
        chunk, self.unread = self.unread[:size], self.unread[size:]
        return chunk

    read = read1


@quick
@given(positions, st.sampled_from([None, 0, 2]))
def test_json_round_trip(position, indent):
    assert read_position(position.to_json()) == position
    assert read_position(json.dumps({"seed": "1", "position": position.to_json()}, indent=indent)) == position


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", [JSON, "Zoé's game\r\n" + TEXT], ids=["json", "text"])
def test_encodings(text, encoding):
    assert read_position(text.replace(" ", "\u00a0").encode(encoding)) == START


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("text", ["\x1b[32m" + TEXT, TEXT.replace("H ", "♥ ")], ids=["colours", "symbols"])
def test_texts_that_mislead_a_guess_at_the_encoding(text, encoding):
    assert read_position(text.encode(encoding)) == START


def test_windows_1252_may_begin_anywhere_in_a_file():
    typographic = TEXT.replace("Waste: -", "Waste:\u00a0\u2013") + "\n"
    data = f"{TEXT}\n".encode() * 200 + typographic.encode("cp1252") + typographic.encode("utf-8-sig")
    assert list(read_positions(io.BytesIO(data))) == [START] * 202


def test_half_a_character_in_a_comment_is_passed_over():
    assert read_position(f"# \ud83d\n{TEXT}".encode("utf-16", "surrogatepass")) == START


@pytest.mark.parametrize("text", [JSON, TEXT], ids=["json", "text"])
def test_pasted_from_a_chat_or_a_terminal(text):
    assert read_position(f"```json\n// Mine\n\x1b[32m{text}\x1b[0m\n```") == START


def test_json_gets_the_same_care_for_cards_and_names():
    stock = [card.lower().replace("t", "10").replace("h", "♥\ufe0f") for card in START.stock]
    assert read_position(FIELDS | {"game": "Acey & Kingsley", "stock": stock, "note": "mine"}) == START
    assert read_position(FIELDS | {"stock": [START.stock[0], 4, "?"]}).stock == ("JH", "4", *"?" * 64)


@pytest.mark.parametrize("text", ["\uff02", "\uff3c", "a\uff02: \uff5b\u2013\u00a0\u200b"])
def test_a_string_in_json_stays_as_it_is(text):
    for name in (text, {text.upper(): [text]}):
        data = json.dumps({"id": name, "note": text, "position": FIELDS}, ensure_ascii=False).encode()
        (entry,) = read_entries(io.BytesIO(data), None, None)
        assert (entry.position, entry.labels) == (START, {"id": name})


def test_wide_characters_are_still_read_as_syntax_keys_and_moves():
    wide = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
    assert read_position(JSON.translate(wide)) == START
    text = json.dumps({"position".translate(wide): FIELDS, "moves": ["s\u2013w"]}, ensure_ascii=False)
    assert played_game(*read_entries(io.BytesIO(text.encode()), None, None)).moves == (TURN,)


@pytest.mark.parametrize("filler", ["\n", " \r\n", "# padding\n"])
def test_lines_that_say_nothing_are_passed_over_in_bulk_and_still_counted(filler, monkeypatch):
    examined = []
    monkeypatch.setattr("kingsley.formats.lines.plain", lambda text: examined.append(text) or text)
    with pytest.raises(InputError, match=r"^line 200002: expected a JSON object"):
        list(read_positions(io.BytesIO(f"{JSON}\n{filler * 200_000}7".encode())))
    assert len(examined) < 10


@pytest.mark.parametrize("opening", ["", TEXT + "\n"])
def test_a_text_of_something_else_is_refused_early(opening):
    stream = io.BytesIO((opening + "hello\n" * 400_000).encode())
    with pytest.raises(InputError, match=r"no position found|1,000 lines"):
        list(read_positions(stream))
    assert stream.tell() < 100_000


def test_a_game_or_rules_fill_in_but_never_override():
    unnamed = {key: value for key, value in deal(1, "racing-aces").to_json().items() if key not in ("game", "rules")}
    assert read_position(unnamed, "Racing Aces", "pysol-manual") == deal(1, "racing-aces", "pysol-manual")
    for source in (JSON, TEXT):
        with pytest.raises(InputError, match="contradicts"):
            read_position(source, game="aces-and-kings")
        with pytest.raises(InputError, match="contradicts"):
            read_position(source, rules="pysol")


def test_json_lines_are_streamed():
    stream = read_positions(Endless("", JSON + "\n"))
    assert all(next(stream) == START for _ in range(2 * MAX_CHARACTERS // len(JSON)))


@pytest.mark.parametrize(
    ("opening", "refrain", "cause"),
    [
        ("", "A", "too large"),
        ("", " " * 99 + "\n", "too large"),
        (TEXT, "\n" + "# padding " * 9, "too large"),
        ('{"stock": [', '"7H", ' * 9 + "\n", "too large"),
        ("", "[\n", "nested more than 32"),
    ],
    ids=["line", "blank lines", "text", "json", "nesting"],
)
def test_endless_input_is_refused(opening, refrain, cause):
    with pytest.raises(InputError, match=cause):
        next(read_positions(Endless(opening, refrain)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n# Nothing\n", "empty"),
        ("PK\3\4\0\0", "not a text file"),
        (f"{JSON}\n\n{JSON.replace('3D', '3X')}", "^line 3: in reserve 1, '3X' is not a card"),
        (f"{JSON}\n{JSON[:99]}\n{JSON}\n", "^line 2: not valid JSON: the object is cut short"),
        (json.dumps(FIELDS, indent=1).replace('"written",', '"written"'), "^line 4: not valid JSON"),
        (JSON.replace('"waste"', '"stock"'), "'stock' is given twice"),
        (JSON.replace('"waste"', '"wasted"'), "has no 'waste'"),
        (JSON.replace('"rules"', '"rule"'), "unknown key 'rule'"),
        (JSON.replace('"3D"', "9" * 5000), "too many digits"),
        ('{"position": 7}', "must be a JSON object"),
        (f"{JSON}\n7", "^line 2: expected a JSON object"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_names_its_line_and_cause(text, message):
    with pytest.raises(InputError, match=message):
        list(read_positions(io.BytesIO(text.encode())))


def test_read_position_drops_no_second_position():
    with pytest.raises(InputError, match="several"):
        read_position(f"{JSON}\n{JSON}")


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3) | st.sampled_from(["?", "7H"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from([*FIELDS, "position"]), inner),
    max_leaves=8,
)
damaged_records = st.builds(lambda key, value: FIELDS | {key: value}, st.sampled_from(sorted(FIELDS)), json_values)
damaged_texts = st.builds(
    lambda text, start, length, patch: text[:start] + patch + text[start + length :],
    st.sampled_from([JSON, TEXT, format_position(deal(1, "deuces-and-queens"))]),
    st.integers(0, len(JSON)),
    st.integers(0, 9),
    st.text('?-|:#"[]{},\n 7H♥\\\ud800', max_size=4),
)


@settings(quick, max_examples=400)
@given(st.binary() | st.text() | damaged_texts | damaged_records | damaged_records.map(json.dumps))
def test_any_input_gives_a_valid_position_or_an_input_error(source):
    position = START
    with suppress(InputError):
        position = read_position(source)
    assert check_position(position) is None
