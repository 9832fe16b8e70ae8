"""The manual's commands work, and its links lead somewhere."""
import re

import pytest
from conftest import ROOT
from manual import FENCED_BLOCK, run_page


@pytest.mark.parametrize("page", ["README.md", "README.ja.md", "docs/runner.md", "docs/comparing.md",
                                  "docs/sharing.md", "docs/speed.md", "docs/formulas.md",
                                  "docs/tiles.md", "docs/strip-search.md"])
def test_the_commands_of_a_page_work(ws, page):
    # The default strategy runs up to the time limit, which a busy machine could turn into a time-out.
    ws.write("ahc.toml", '[problems.tiles]\nstrategy = "greedy"\n')
    assert run_page(ws, page)


def prose_of(page):
    return FENCED_BLOCK.sub("", page.read_text())


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def is_broken(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return not target.exists() or (anchor != "" and anchor not in anchors_of(target))


def test_links_lead_to_files_and_headings():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), ROOT / "results/README.md"]
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!https?:)([^)]+)", prose_of(page))]
    assert [(page.name, link) for page, link in links if is_broken(page, link)] == []


@pytest.mark.parametrize("page", ["README", "docs/first-ten-minutes"])
def test_a_japanese_page_has_the_code_and_figures_of_the_english_one(page):
    def facts_of(file):
        text = (ROOT / file).read_text()
        return set(re.findall(r"`[^`\n]+`|^\$ .*|\d+(?:,\d{3})+", text, re.MULTILINE))

    assert facts_of(f"{page}.ja.md") == facts_of(f"{page}.md")
