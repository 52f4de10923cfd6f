"""The docs against the product."""

import re
from pathlib import Path

import pytest

import kingsley
import study
from sample_games import SETUPS

ROOT = Path(__file__).resolve().parents[1]
PAGES = {str(path.relative_to(ROOT)): path.read_text("utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE)


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", sorted(PAGES))
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (ROOT / page).parent / name if name else ROOT / page
        assert target.exists() and (not anchor or anchor in anchors(target)), (name, anchor)


@pytest.mark.parametrize("page", sorted(page for page in PAGES if blocks(page, "python")))
def test_the_python_examples_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for example in blocks(page, "python"):
        exec(example.replace("deals=500,", "deals=20,"), {})
        assert capsys.readouterr().out


@pytest.mark.exhaustive
def test_the_ten_line_player_beats_casual_by_what_its_page_says(capsys):
    exec(*blocks("docs/research.md", "python"), names := {})
    assert names["result"].low > 0 and f"`{capsys.readouterr().out.strip()}`" in PAGES["docs/research.md"]


def test_the_typed_position_gets_advice():
    assert kingsley.hint(kingsley.read_position(blocks("docs/formats.md", "text")[0])).move


def interval(rate):
    return f"{rate.low:.2%} to {rate.high:.2%}"


@pytest.mark.parametrize(("game", "rules"), SETUPS)
def test_the_studys_table_shows_the_stored_results(game, rules):
    *_, solver = rates = study.rates(game, rules)
    shares = " | ".join(f"{rate.won / rate.deals:.2%}" for rate in rates)
    assert f"| `{game}` | `{rules}` | {shares} | {interval(solver)} | {solver.undecided} |" in PAGES["docs/study.md"]


def test_the_readme_shows_the_stored_headline():
    for rate in study.rates("acey-and-kingsley", "written"):
        assert f"| {rate.won / rate.deals:.1%} | {interval(rate)} | {rate.deals:,} |" in PAGES["README.md"]
