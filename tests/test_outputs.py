import io
import os
import shutil
import subprocess
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure
from scipy.special import logsumexp

import smallworlds
from smallworlds.frames import read_frame, write_frame
from smallworlds.inference import elpd
from smallworlds.papers.checks.coverage import outcome, summarise
from smallworlds.papers.plots.style import plain
from smallworlds.papers.tables.latex import to_latex, with_errors
from smallworlds.papers.waterfall.elpd import compare
from smallworlds.papers.waterfall.mass_radius import MASS_EDGES, RADIUS_EDGES, classify
from smallworlds.papers.waterfall.mass_radius_map import MassRadiusMap

NAMES = ["a_b", "$x^$", "R&D 5%", "<b>", "=1+1", "'=2", r"\input{x}", "[1]", "π Men c", "NA", "007"]


@given(
    st.lists(
        st.sampled_from(NAMES) | st.text("'=+-@a ,\"", min_size=1).filter(str.strip), min_size=1
    )
)
def test_names_come_back_from_csv_and_are_never_formulas(tmp_path_factory, names):
    path = tmp_path_factory.mktemp("csv") / "t.csv"
    write_frame(pd.DataFrame({"name": names, "x": -1.5}), path)
    assert not pd.read_csv(path, dtype=str, keep_default_na=False)["name"].str.match("[=+@-]").any()
    assert read_frame(path).to_numpy().tolist() == [[name, -1.5] for name in names]


def compile_latex(path):
    if not shutil.which("pdflatex") and not os.environ.get("CI"):
        pytest.skip("needs pdflatex")
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", path.name]
    done = subprocess.run(command, cwd=path.parent, capture_output=True)
    assert done.returncode == 0, path.with_suffix(".log").read_text(errors="replace")[-1500:]


@pytest.mark.parametrize("copies", [1, 10])
def test_tables_compile_alone_and_inside_a_paper(tmp_path, copies):
    table = pd.DataFrame({"name": NAMES * copies, "a_b": with_errors(1.234, 0.05, 0.2)})
    source = to_latex(table, "100% of σ", simulated=True)
    assert (
        r"$1.234_{-0.050}^{+0.200}$" in source and r"\input" not in source and "SIMULATED" in source
    )
    (tmp_path / "t.tex").write_text(source)
    paper = r"\documentclass{article}\usepackage{longtable}"
    paper += r"\begin{document}\input{t}After.\end{document}"
    (tmp_path / "paper.tex").write_text(paper)
    compile_latex(tmp_path / "t.tex")
    compile_latex(tmp_path / "paper.tex")


def test_names_stay_text_in_legends():
    ax = Figure().subplots()
    for name in [*NAMES, "_hidden"]:
        ax.plot([], label=plain(name))
    assert len(ax.legend().texts) == len(NAMES) + 1
    ax.figure.savefig(io.BytesIO())  # mathematics that does not parse would raise


def test_coverage_tells_honest_intervals_from_narrow_ones():
    rng, rows = np.random.default_rng(0), []
    for method, width in {"honest": 1, "narrow": 0.4}.items():
        for centre in rng.normal(size=400):
            found = outcome(rng.normal(centre, width, 2000), np.ones(2000), 0)
            rows.append({"case": "", "method": method, "quantity": "x", **found})
    unconverged = {"case": "", "method": "honest", "quantity": "x", "truth": 0}
    table = summarise([pd.DataFrame([*rows, unconverged])])
    assert table[["datasets", "unconverged"]].to_numpy().tolist() == [[400, 1], [400, 0]]
    assert table[["verdict68", "verdict95"]].to_numpy().tolist() == [["within"] * 2, ["low"] * 2]


def test_waic_and_its_paired_difference():
    rng = np.random.default_rng(0)
    shared = {
        "spec": smallworlds.model("I"),
        "diagnostics": {"effective_samples": 1000},
        "rejection": "",
    }
    terms = {name: rng.normal(-rng.random(25), 0.2, (1, 1000, 25)) for name in "ab"}
    fits = {k: SimpleNamespace(pointwise=v[0], data_id="x", **shared) for k, v in terms.items()}
    elsewhere = SimpleNamespace(pointwise=terms["b"][0], data_id="y", **shared)
    assert list(compare(fits | {"c": elsewhere})["reference"]) == ["a", "a", "c"]
    corrected = shared | {"spec": smallworlds.model("I_corrected"), "data_id": "x"}
    judged = {k: SimpleNamespace(pointwise=v[0], **corrected) for k, v in terms.items()}
    judged["a"].rejection = "Rejected"
    assert list(compare(judged)["waic_difference"].fillna(-1)) == [-1, 0]
    table = compare(fits)
    a, b = (logsumexp(v[0], axis=0, b=1 / 1000) - v[0].var(axis=0) for v in terms.values())
    assert list(table["elpd_waic"]) == pytest.approx([a.sum(), b.sum()])
    assert table["waic_difference_err"][1] == pytest.approx(5 * np.std(a - b))


def test_both_scores_of_a_normal_and_a_constant_term_are_the_known_ones():
    """If ln L is normal, -ln⟨1/L⟩ = μ - σ²/2 and ln⟨L⟩ = μ + σ²/2."""
    normal = np.random.default_rng(1).normal(-3, 0.5, 40_000)
    fit = SimpleNamespace(
        pointwise=np.column_stack([normal, np.full(len(normal), -1.0)]),
        diagnostics={"effective_samples": len(normal)},
        rejection="",
    )
    row = elpd.compare({"a": fit}, {}).iloc[0]
    assert [row["elpd_loo"], row["elpd_waic"]] == pytest.approx([-4.125] * 2, abs=0.01)
    assert [row["p_loo"], row["p_waic"]] == pytest.approx([0.25] * 2, abs=0.01)
    assert row["cells_pareto_k_high"] == 0


def test_planets_are_classed_by_whether_an_error_bar_reaches_the_contour():
    mass, radius = np.exp(MASS_EDGES[1:]), np.exp(RADIUS_EDGES[1:])
    water = np.tile((radius > 2) & (radius < 3), (len(mass), 1)).astype(float)
    planets = pd.DataFrame(
        {"radius_re": [1.5, 1.9, 2.5, 3.2, 3.2], "radius_err_re": [0.1, 0.2, 0.1, 0.3, 0.1]}
    )
    found = classify(
        planets.assign(mass_me=5, mass_err_me=1),
        MassRadiusMap(mass, radius, water, water, 0.001, None),
    )
    assert found == ["rocky", "water-rich", "water-rich", "water-rich", "H/He-rich"]
