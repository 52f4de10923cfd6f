"""The catalogues against the source, and what the commands print in French."""

import ast
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

import kingsley
from commands import records, run
from kingsley.game.language import LANGUAGES, catalogue, speaking
from kingsley.game.rules import GAMES
from kingsley.game.words import ordinal
from plain_meanings import SOLVER_WORDS
from sample_games import greedys_game, played

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = ROOT / "solver" / "kingsley"
ENGLISH_WORDS = re.compile(
    r"\b(the|is|of|to|with|cards?|moves?|stock|waste|from|lost|about|search|give)\b", re.IGNORECASE
)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def names_in(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


@pytest.fixture(scope="module")
def in_the_source(tmp_path_factory):
    """As `make messages` extracts them."""
    file = tmp_path_factory.mktemp("messages") / "messages.pot"
    keywords = re.search("--keywords '(.*?)'", (ROOT / "Makefile").read_text())[1]
    options = ["-F", ROOT / "pyproject.toml", "--no-default-keywords", "-k", keywords, "-o", file]
    subprocess.run(
        [sys.executable, "-m", "babel.messages.frontend", "-q", "extract", ".", *options], cwd=PACKAGE, check=True
    )
    with file.open("rb") as stream:
        return read_po(stream)


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_catalogue_has_every_message_and_no_other(in_the_source, language):
    def entries(messages):
        return {(each.id, each.context, file) for each in messages for file, _ in each.locations}

    assert entries(in_the_source) ^ entries(catalogue(language)) == set(), "run `make messages`"
    assert {Path(file).suffix for _, _, file in entries(in_the_source)} == {".py", ".js", ".html"}
    for message in (each for each in catalogue(language) if each.id):
        assert not message.fuzzy and all(forms(message.string)), message.id
        assert all(names_in(text) == names_in(forms(message.id)[0]) for text in forms(message.string)), message.id


def test_each_call_gives_the_names_that_its_message_has():
    for path in PACKAGE.rglob("*.py"):
        for call in (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)):
            if getattr(call.func, "id", None) == "tr" and all(each.arg for each in call.keywords):
                message = call.args[0]
                assert not isinstance(message, ast.JoinedStr), f"{path}:{call.lineno}"
                if isinstance(message, ast.Constant):
                    assert names_in(message.value) == {each.arg for each in call.keywords}, f"{path}:{call.lineno}"


def test_no_text_of_a_page_is_left_out():
    for path in set(PACKAGE.rglob("*.html")) - set(PACKAGE.rglob("notebook.html")):  # Python speaks only English.
        bare = re.sub(r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", "", path.read_text("utf-8"), flags=re.DOTALL)
        texts = re.findall(r'>([^<]*)<|(?:title|label|placeholder)="([^"]*)"', bare)
        assert set(re.findall("[A-Za-z]{2,}", str(texts).replace("\\n", ""))) <= {"Kingsley"}, path
    for path in PACKAGE.rglob("*.js"):
        assert "${tr(" not in path.read_text("utf-8"), f"Babel does not look into the template strings of {path}"
        bare = re.sub(r'/\*.*?\*/|// [^\n]*|tr\("[^"]*"', "", path.read_text("utf-8"), flags=re.DOTALL)
        assert re.findall(r'["`][A-Z][a-z]+ [a-z][^"`]*', bare) == [], path


UNSEEN = kingsley.format_position(played(3, "acey-and-kingsley", "pysol", 30).hidden())


@pytest.mark.parametrize(
    ("line", "stdin"),
    [
        ("rules", None),
        ("solve 3 71 --rules written --jobs 2", None),
        ("solve 3 --max-nodes 1 --rules pysol", None),
        ("hint 617", None),
        ("hint 7", None),
        ("hint --file -", UNSEEN),
        ("review --file -", lambda: json.dumps({"position": (game := greedys_game(2))[0].to_json(), "moves": game[1]})),
        ("hint 1-100", None),
        ("hint nought", None),
        ("hint", None),
        ("review 1 --moves t1-r1", None),
        ("solve --file -", UNSEEN),
        ("solve --file -", UNSEEN.replace("Tableau: ", "Tableau: 9 ")),
        ("solve --file -", "{"),
    ],
)
def test_a_command_in_french_prints_no_english(line, stdin):
    stdin = stdin() if callable(stdin) else stdin
    english, french = run(line, stdin), run(f"{line} --language fr", stdin)
    assert english.exit_code == french.exit_code and ENGLISH_WORDS.search(english.output)
    assert ENGLISH_WORDS.findall(re.sub(r"no-[\w-]+|--\w+", "", french.output)) == []


@pytest.mark.parametrize(
    "line",
    ["hint 7", "hint 617", "hint 617 --blind", "hint 3 --max-nodes 1", "review 7 --moves s-w", "review 4 --moves s-w"],
)
def test_hints_and_reviews_have_no_word_of_the_solvers(line):
    result = run(line)
    assert result.exit_code == 0 and not SOLVER_WORDS.search(result.stdout)


@pytest.mark.parametrize("seed", [7, 71, 364, 509])
def test_in_french_no_pronoun_stands_for_a_named_card(seed):
    """A card's name is mostly masculine, so a sentence must say "cette carte" before it says "la" or "elle"."""
    with speaking("fr"):
        steps = kingsley.solve(kingsley.deal(seed)).explanation.steps
    for step in steps:
        before_the_word_carte = re.split(r"[Cc]ette carte", step.text)[0]
        assert not re.search(r"\b([Ee]lle|la jouer|la couvrent)\b", before_the_word_carte), step.text


def test_json_changes_only_in_its_sentences():
    english, french = (records(run(f"hint 617 --json --language {language}"))[0] for language in ("en", "fr"))
    assert {key for key in english if english[key] != french[key]} == {"reason"}
    assert kingsley.hint(kingsley.deal(617)).reason == english["reason"]


@pytest.mark.parametrize("game", GAMES)
def test_a_position_that_is_printed_in_french_reads_back(game):
    for position in kingsley.deal(5, game), played(5, game, "pysol", 40), kingsley.deal(6, game).hidden():
        with speaking("fr"):
            text = kingsley.format_position(position)
        assert "Défausse" in text and not re.search(r"\b[JQKT][♣♠♥♦]", text)
        assert kingsley.format_position(kingsley.read_position(text)) == kingsley.format_position(position)


def test_cards_and_numbers_follow_french_grammar():
    assert "Déplacez le 2♥ du tableau 1 vers la fondation 1, sur l\u2019A♣." in run("hint 617 --language fr").stdout
    with speaking("fr"):
        assert list(map(ordinal, (1, 2, 21))) == ["1re", "2e", "21e"]
    assert list(map(ordinal, (1, 2, 11, 21, 23))) == ["1st", "2nd", "11th", "21st", "23rd"]


def test_another_language_is_one_file(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "kingsley", ignore=shutil.ignore_patterns("__pycache__", "*.npz"))
    (tmp_path / "kingsley" / "locale" / "de.po").write_text('msgid "Error: {cause}"\nmsgstr "Fehler: {cause}"\n')
    command = [sys.executable, "-m", "kingsley", "rules", "--language", "de", "--rules", "house"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr.startswith("Fehler: ")
