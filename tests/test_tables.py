"""What a reader sees in the LaTeX tables."""

import os
import re
import shutil
import subprocess
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from smallworlds.papers import labels
from smallworlds.papers.stellar_type.quoted import NO_COMPARISON, compare_hosts
from smallworlds.papers.tables import stellar_type
from smallworlds.papers.tables.cells import flag_marks, intervals, tex_symbol
from smallworlds.papers.tables.common import by_model, readable
from smallworlds.papers.tables.latex import number, to_latex, under_headings, with_errors
from smallworlds.pipeline.bundle import BUNDLE
from smallworlds.pipeline.config import read_yaml
from smallworlds.population.specs import DensityModel

HOSTILE = r"[R&D] 5% $x_1^$ \input{x} Pallé"
REJECTED = "The model is rejected: it does not predict the radii (p < 0.001)"
PRIOR = "The data do not measure it: the posterior is the prior"


def estimates(**columns):
    return pd.DataFrame({"value": 0.512, "err_lo": 0.061, "err_hi": 0.134, "note": "", **columns})


def mixtures(samples):
    laws = [f"{stem}_{j}" for stem in ("mu", "sigma", "alpha", "w") for j in "RWG"]
    return [
        estimates(sample=sample, model=model, quantity=[*laws, "ln_z", "new_name"], note=note)
        for sample in samples
        for model, note in {"rwg_power": REJECTED, "rwg_lognormal": ""}.items()
    ]


@pytest.mark.parametrize(
    ("numbers", "written"),
    [
        ((-0.004, 2.5), r"$0.0\pm 2.5$"),
        ((3e-6, 2e-7), r"$0.00000300\pm 0.00000020$"),
        ((1.234, 0.0996), r"$1.23\pm 0.10$"),
        ((0.5, 0, 0.25), "$0.50_{-0}^{+0.25}$"),
    ],
)
def test_no_error_rounds_to_zero_and_no_zero_has_a_sign(numbers, written):
    assert with_errors(*numbers).source == written


def test_plain_numbers():
    found = [number(x) for x in (-0.0, 999.7, 12345.6, 0.12345, 1e-6, 3e-4)]
    assert found == ["0", "1000", "12346", "0.123", "10^{-6}", r"3\times 10^{-4}"]


def test_a_withheld_number_shows_its_limit_or_its_reason():
    notes = ["It sits on its prior's upper limit: > 1.2e+02 at 95%", PRIOR, REJECTED]
    cells = intervals(estimates(value=np.nan, note=notes))
    assert [cell.source for cell in cells] == ["$>120$", "prior", "rej."]
    note = to_latex(pd.DataFrame({"x": cells}), "", False).partition("Note.")[2]
    assert r"95\% limit" in note and "prior: withheld" in note and "rej.: withheld" in note


def test_a_reproduction_keeps_its_number_beside_a_mark():
    rows = estimates(note=[PRIOR, "", ""], limit=["", "< 0.8", ""])
    marks = [re.findall(r"d?dagger", cell.source) for cell in intervals(rows)]
    assert marks == [["ddagger"], ["dagger"], []]


def test_every_symbol_has_a_meaning():
    assert set(labels._SYMBOLS) <= {name for name, term in labels.GLOSSARY.items() if term.meaning}


def test_a_table_defines_its_own_symbols_and_names_each_layer():
    rows = estimates(model=["I", "I", "B"], quantity=["s", "r_f", "s"], note=[REJECTED] * 2 + [""])
    table = by_model(rows, ["I", "B"], {"I": "published", "B": "corrected"})
    body, _, note = to_latex(table.display, "", False).partition("Note.")
    assert "{Reproduced} & {Corrected}" in body and r"{rejected}$^\times$ & {passed}" in body
    assert "$s$: width" in note and "$r_f$: rocky share" in note and "$f_*$" not in note


def test_mixtures_have_a_row_for_each_sample_and_model():
    table = stellar_type.mixture_fits(mixtures("ab"), {"a": "First", "b": "Second"})
    assert list(table.display.index) == ["First", "First", "Second", "Second"]
    assert [r"\times" in str(name) for name in table.display["Model"]] == [True, False] * 2
    pd.testing.assert_frame_equal(table.frame, pd.concat(mixtures("ab")))


def test_own_hosts_without_a_core_fraction_say_why_they_are_not_compared():
    core = estimates(quantity=["core_fraction"])
    frame = compare_hosts({"fgk": core, "m": core.assign(value=np.nan)}, "fgk")
    source = to_latex(stellar_type.host_types(frame, {"m": "M hosts"}).display, "", False)
    assert "{M hosts}" in source and NO_COMPARISON in source and "Repr" not in source


def test_flags_become_marks_with_a_key():
    flags = ["outside the gas models; water models continued beyond their grid; no T_eq", np.nan]
    marked, clean = flag_marks(flags)
    assert (marked.source, clean.source) == ("{G}, {(W)}, T", "")
    assert [mark for mark, _ in marked.notes] == ["{G}", "{(W)}", "T"]


@pytest.mark.parametrize(
    ("likelihood", "asked", "used", "note"),
    [
        ("cvm", [1e-6, 0.22], [1e-4, 0.2], "Cut by: grid (lower), grid (upper)"),
        ("hierarchical", [1e-6, 0.1], [3e-4, 0.1], "Cut by: class floor (lower)"),
        ("cvm", [1e-4, 0.1], [1e-4, 0.1], ""),
    ],
)
def test_priors_say_what_cut_a_range(likelihood, asked, used, note):
    defaults = read_yaml(BUNDLE / "config/config.yaml")["stellar_type"]["defaults"]
    ranges = {"gas": {"fraction": asked, "sigma_dex": [0.02, 1.5], "floor": 3e-4}}
    own = {"compositions": ["gas"], "ranges": ranges, "likelihood": likelihood}
    grids = {"gas": SimpleNamespace(fraction_range=(1e-4, 0.2))}
    table = stellar_type.priors(grids, [DensityModel.of(defaults | own)])
    row = table.frame.set_index("prior").loc["range of the law"]
    assert list(row[["asked_low", "asked_high", "low", "high"]]) == pytest.approx(asked + used)
    assert row["note"] == note
    assert note.removeprefix("Cut by: ") == table.display.iloc[0, -1]


def test_readable_takes_any_frame():
    frame = pd.DataFrame({"quantity": ["$x", None], "model": [1, 2], 3: [True, False]})
    source = to_latex(readable(frame).display, "", False)
    assert r"{\$x} & $1$ & yes" in source


def test_every_caption_names_its_layer():
    for captions in read_yaml(BUNDLE / "workflow/report/tables.yaml").values():
        for caption in captions.values():
            assert any(x in caption for x in ("Reproduced", "Corrected", "Joint")), caption


def needs(file):
    found = shutil.which("kpsewhich") and subprocess.run(["kpsewhich", file], capture_output=True)
    if not (found and found.stdout) and not os.environ.get("CI"):
        pytest.skip(f"needs pdflatex and {file}")


def typeset(path):
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", path.name]
    done = subprocess.run(command, cwd=path.parent, capture_output=True)
    log = path.with_suffix(".log").read_text(errors="replace")
    assert done.returncode == 0, log[-1500:]
    return log


@pytest.mark.parametrize(
    ("style", "kind", "preamble"),
    [
        ("tabular", "article", r"\textwidth=18cm\textheight=24cm"),
        ("deluxetable", "aastex631", ""),
    ],
)
def test_wide_and_long_tables_fit_a_two_column_paper(tmp_path, style, kind, preamble):
    needs(f"{kind}.cls")
    terms = pd.DataFrame({HOSTILE: list(map(tex_symbol, labels.GLOSSARY)), "text": HOSTILE})
    # Each part shows few enough symbols for their notes to fit a page.
    parts = [terms[start : start + 25] for start in range(0, len(terms), 25)]
    long = pd.DataFrame({"Planet": HOSTILE, "row": range(120)})
    displays = [
        stellar_type.mixture_fits(mixtures("abc"), {"a": HOSTILE}).display,
        under_headings(long, [HOSTILE] * len(long)),
        long[:0],
        *parts,
    ]
    paper = rf"\documentclass[twocolumn]{{{kind}}}{preamble}\begin{{document}}Text."
    for k, display in enumerate(displays):
        (tmp_path / f"t{k}.tex").write_text(to_latex(display, HOSTILE, True, style, f"a_{k}"))
        paper += rf"\input{{t{k}}}"
    (tmp_path / "paper.tex").write_text(paper + r"\end{document}")
    log = typeset(tmp_path / "paper.tex")
    assert r"Overfull \hbox" not in log and "too large" not in log
    # Continuations take no number of their own.
    numbers = re.findall(
        r"newlabel\{tab:a_(\d+)\}\{\{(\d+)\}", (tmp_path / "paper.aux").read_text()
    )
    assert sorted((int(k), int(n)) for k, n in numbers) == [
        (k, k + 1) for k in range(len(displays))
    ]
    written = re.findall(r"& \$(\d+)\$", (tmp_path / "t1.tex").read_text())
    assert written == list(map(str, range(120)))
    typeset(tmp_path / "t0.tex")
