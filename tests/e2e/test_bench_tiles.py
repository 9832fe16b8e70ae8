"""tests/benchmarks/tiles.py measures the solver beside another command, and draws both."""
import sys
from xml.etree import ElementTree

from conftest import BIN, ROOT


def test_table_and_plot_show_both_solvers(ws):
    done = ws.run(sys.executable, ROOT / "tests/benchmarks/tiles.py", "--ahc", BIN / "ahc", "--seeds", "0-1",
                  "--size", "5", "--limits", "20", "40", "--other", "echo {seconds} >> times.txt",
                  "--other-name", "<idle>", "--out", "plot.svg")

    rows = [line.split(" | ") for line in done.stdout.splitlines() if " s | " in line]
    assert [(row[0], row[1], row[4]) for row in rows] == [
        ("| strip", "20 s", "0"), ("| strip", "40 s", "0"), ("| <idle>", "20 s", "0"), ("| <idle>", "40 s", "0")]
    assert "strip reaches the 40 s total of <idle> within 20 s" in done.stdout
    assert sorted({round(float(word)) for word in (ws.path / "times.txt").read_text().split()}) == [19, 38]
    plot = ElementTree.parse(ws.path / "plot.svg")
    assert len(plot.findall("{*}polyline")) == 2
    assert "<idle>" in [text.text for text in plot.findall("{*}text")]
