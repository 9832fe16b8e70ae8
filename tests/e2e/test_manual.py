"""The manual's commands work, and its links lead somewhere."""
import re

import pytest
from conftest import ROOT
from manual import run_page


@pytest.mark.parametrize("page", ["README.md", "README.ja.md", "docs/runner.md", "docs/comparing.md",
                                  "docs/finding-out-why.md", "docs/tiles.md", "docs/strip-search.md"])
def test_the_commands_of_a_page_work(ws, page):
    # The default strategy runs up to the time limit, which a busy machine could turn into a time-out.
    ws.write("ahc.toml", '[problems.tiles]\nstrategy = "greedy"\n')
    assert run_page(ws, page)


def test_links_lead_to_files():
    pages = [*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md"), ROOT / "results/README.md"]
    prose = {page: re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL) for page in pages}
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", prose[page])]
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
