"""The docs against the product."""

import json
import re
from importlib.util import find_spec
from pathlib import Path

import pytest

import kingsley
import plan
import study
import tables

ROOT = Path(__file__).resolve().parents[1]
PAGES = {str(path.relative_to(ROOT)): path.read_text("utf-8") for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))}
for path in ROOT.glob("notebooks/*.ipynb"):
    cells = json.loads(path.read_text("utf-8"))["cells"]
    prose = ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    PAGES[str(path.relative_to(ROOT))] = "\n\n".join(prose)


@pytest.fixture(scope="module")
def stored_figures():
    differences = (tables.points(study.difference(*pair)) for pair in plan.DIFFERENCES)
    return {*(tables.share(study.rate_of(run)) for run in plan.RUNS), *differences}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE)


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", sorted(PAGES))
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https://)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (ROOT / page).parent / name if name else ROOT / page
        assert target.exists() and (not anchor or anchor in anchors(target)), (name, anchor)


@pytest.mark.parametrize("page", sorted(page for page in PAGES if blocks(page, "python")))
def test_the_python_examples_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for example in blocks(page, "python"):
        if "sb3_contrib" in example and not find_spec("sb3_contrib"):  # It needs PyTorch, which is too large for CI.
            continue
        exec(example.replace("deals=500,", "deals=20,").replace("deals=50,", "deals=1,"), {})
        assert capsys.readouterr().out


def test_the_reference_has_every_public_name_with_an_example():
    entries = re.findall(r"^### `(\w+)`\n.*?^```python\n(.*?)^```", PAGES["docs/python.md"], re.DOTALL | re.MULTILINE)
    assert {name for name, example in entries if f"kingsley.{name}" in example} == {*kingsley.__all__, "__version__"}


@pytest.mark.exhaustive
@pytest.mark.parametrize("player", ["shifter", "determiniser"])
def test_the_ten_line_players_win_what_their_page_says(player, capsys):
    (example,) = (block for block in blocks("docs/research.md", "python") if f"def {player}" in block)
    exec(example, names := {})
    assert names["result"].low > 0 and f"`{capsys.readouterr().out.strip()}`" in PAGES["docs/research.md"]


def test_the_typed_position_gets_advice():
    assert kingsley.hint(kingsley.read_position(blocks("docs/formats.md", "text")[0])).move


@pytest.mark.parametrize(
    "table", [tables.by_rules, tables.other_games, tables.best_blind_play, tables.sizes, tables.checked_losses]
)
def test_the_studys_tables_show_the_stored_results(table):
    assert table().data in PAGES["docs/study.md"]


@pytest.mark.parametrize("page", ["README.md", "notebooks/1-is-it-5-percent.ipynb", "notebooks/3-rules-of-thumb.ipynb"])
def test_each_figure_with_an_interval_is_a_stored_one(page, stored_figures):
    text = " ".join(PAGES[page].replace("*", "").split()).replace(" points (", " (")
    quoted = re.findall(r"[-+]?[\d.]+%? \([-+]?[\d.]+ to [-+]?[\d.]+\)", text)
    assert len(quoted) >= 4 and set(quoted) <= stored_figures


def test_the_readmes_table_shows_the_stored_results():
    assert tables.headline().data in PAGES["README.md"]


def test_the_citation_and_the_changelog_are_of_this_version():
    assert f"\nversion: {kingsley.__version__}\n" in (ROOT / "CITATION.cff").read_text()
    assert re.findall(r"^## (\d.*)", PAGES["CHANGELOG.md"], re.MULTILINE)[0] == kingsley.__version__
