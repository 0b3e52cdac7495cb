"""A results folder holds only what its record says, and text takes its numbers from the run."""

import json
import shutil
from types import SimpleNamespace

import jinja2
import numpy as np
import pandas as pd
import pytest
from docutils.core import publish_parts

from conftest import REPO, snakemake
from smallworlds.files import sha256
from smallworlds.frames import read_frame
from smallworlds.inference.checkpoint import Checkpoint
from smallworlds.papers.scorecard.verdicts import COLUMNS, joined, score
from smallworlds.pipeline.config import changed_settings
from smallworlds.pipeline.published import filled
from smallworlds.pipeline.record.receipt import Receipt, read_receipts

# The workflow as a module, beside rules that cost no imports. `wanted` stands for a setting that
# decides which files a target needs, but is no parameter of their rule.
MODULE = """
module smallworlds:
    snakefile: {snakefile!r}
    config: config

use rule * from smallworlds

rule toy:
    input: source="results/own/p/data/samples/all.csv"
    output: "results/own/p/toys/{{name}}.txt"
    log: "results/own/p/logs/toy/{{name}}.log"
    params: step={{"settings": {{}}, "simulated": False, "watch": []}}
    script: "toy.py"

rule toys:
    input: expand("results/own/p/toys/{{name}}.txt", name={wanted!r})
"""
TOY = """
from smallworlds.pipeline.job import Job

with Job(snakemake) as job:
    job.store("toy")
"""
ROOT = "results/own/p"
ROCK = "my *rock*.csv"


def write_planets(path, count):
    path.parent.mkdir(exist_ok=True)
    rows = [f"b{i},{1 + i / 10},0.1,{1 + i / 40},0.02" for i in range(count)]
    path.write_text("\n".join(["name,mass,mass_err,radius,radius_err", *rows]))


def write_snakefile(folder, *wanted):
    text = MODULE.format(snakefile=str(REPO / "workflow/Snakefile"), wanted=wanted)
    (folder / "Snakefile").write_text(text)


def run(folder, *targets, ok=True, **settings):
    (folder / "c.json").write_text(json.dumps({"planets": "p.csv", "rock_table": ROCK} | settings))
    return snakemake(folder, "--configfile", "c.json", "--cores", 1, *targets, ok=ok)


def files(folder):
    root = folder / ROOT
    names = (path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file())
    return {name for name in names if not name.startswith("logs/")}


def page(folder):
    return (folder / ROOT / "summary.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    write_planets(folder / "p.csv", 6)
    masses, cores = np.geomspace(0.1, 15, 6), np.linspace(0.01, 0.9, 6)
    rows = [f"{m},{f},{m**0.27 * (1.07 - f / 4)}" for m in masses for f in cores]
    (folder / ROCK).write_text("\n".join(["mass_me,fraction,radius_re", *rows]))
    (folder / "toy.py").write_text(TOY)
    write_snakefile(folder, "a", "b")
    run(folder, "toys", "stellar_type_tableS4", f"{ROOT}/toys/by_path.txt")
    return folder


@pytest.fixture
def folder(first_run, tmp_path):
    """A copy, so each test also shows that a folder may be moved."""
    return shutil.copytree(first_run, tmp_path / "moved")


@pytest.mark.slow
def test_the_record_names_the_changed_settings_and_every_input(first_run):
    text = page(first_run)
    assert text.startswith('**The settings differ from the defaults:**\n\n- `planets = "p.csv"`')
    assert f"- `{ROCK}`: your file. SHA-256 `{sha256(first_run / ROCK)}`" in text
    assert f"p.csv`: your file. SHA-256 `{sha256(first_run / 'p.csv')}`" in text
    assert text.count("SHA-256") == 2 and r"host temperatures (teff\_k)" in text


@pytest.mark.slow
def test_a_new_setting_alone_is_recorded_and_only_what_was_dropped_goes(folder):
    before = files(folder)
    write_snakefile(folder, "a")
    output = run(folder, "record", seed=2)
    assert before - files(folder) == {"toys/b.txt"} and "settings: toys/b.txt." in output
    assert {log.stem for log in (folder / ROOT / "logs/toy").iterdir()} == {"a", "by_path"}
    assert "`seed = 2`" in page(folder)
    assert "Nothing to be done" in run(folder, "record", seed=2, checkpoint_seconds=1)


@pytest.mark.slow
def test_another_file_of_the_same_name_leaves_only_the_users_files(folder):
    root = folder / ROOT
    (root / "toys/mine.txt").write_text("mine")
    (root / "toys/a.txt").write_text("edited")
    write_planets(folder / "other/p.csv", 7)
    output = run(folder, "record", planets="other/p.csv")
    rock = {"data/interiors/table/rock.npz", "data/interiors/table/rock.csv"}
    assert files(folder) == {"toys/mine.txt", "toys/a.txt", "summary.md"} | rock
    assert not (root / "tables").exists() and "you edited them" in output
    assert "`toys/a.txt`, made from earlier inputs" in page(folder)
    assert "other/p.csv" in page(folder) and sha256(folder / "p.csv") not in page(folder)


@pytest.mark.slow
def test_the_checkpoint_of_a_dropped_fit_goes(folder):
    for model in "h1", "dropped":
        Checkpoint(folder / ROOT / f"fits/all-{model}.checkpoint", "key", 0).save_if_due("state")
    (folder / ROOT / "fits/all-mine.checkpoint").write_text("mine")
    run(folder, "record", seed=2)
    assert {path.stem for path in (folder / ROOT / "fits").iterdir()} == {"all-h1", "all-mine"}


@pytest.mark.slow
def test_a_mistake_in_a_file_costs_no_result_and_mixes_none(folder):
    before, record = files(folder), page(folder)
    write_planets(folder / "p.csv", 7)
    (folder / ROCK).write_text("mass_me,fraction\n1,0.3\n")
    output = run(folder, "--keep-going", "toys", "record", ok=False)
    assert "Removed what it had prepared: data/catalogs/own.csv." in output
    assert {name.split("/")[0] for name in before - files(folder)} == {"data"}
    assert "data/catalogs/own.csv" not in files(folder)
    assert page(folder).startswith("**The last run failed") and page(folder).endswith(record)


@pytest.mark.slow
def test_a_sample_that_is_switched_off_goes_and_nested_folders_are_left_alone(first_run, tmp_path):
    root = tmp_path / "results"
    nested = files(shutil.copytree(first_run, tmp_path, dirs_exist_ok=True))
    (tmp_path / "Snakefile").unlink()
    mine = "catalog_files={mine: p.csv}", f"interiors={{rock: {{grid: table, file: '{ROCK}'}}}}"
    sample = "stellar_type={samples: {mine: {catalog: mine}}}"
    snakemake(tmp_path, "results/data/samples/mine.csv", "--cores", 1, "--config", *mine, sample)
    assert (root / "data/cuts/mine.csv").exists()
    snakemake(tmp_path, "record", "--cores", 1, "--config", *mine)
    assert not list(root.glob("data/[sr]*/mine.csv")) and not (root / "data/cuts").exists()
    assert (root / "data/interiors/table/rock.npz").exists() and files(tmp_path) == nested


def test_a_receipt_that_is_damaged_or_points_outside_proves_nothing(tmp_path):
    for name in "ours.csv", "damaged.csv", "../outside.csv":
        receipt = Receipt(name, "", "", [], "logs/a.log", "")
        receipt.write(tmp_path)
        if name == "damaged.csv":
            receipt.path(tmp_path).write_text("{")
    assert list(read_receipts(tmp_path)) == ["ours.csv"]


def test_only_settings_that_differ_and_can_change_a_result_are_listed():
    same = {"seed": "1", "mirror": "m", "results": "r", "download": {"retries": 0}}
    assert changed_settings(same | {"cuts": {"max_radius_re": "1.6"}}) == []
    given = {"cuts": {"max_radius_re": "1.8"}, "stellar_type": {"samples": {"luque": None}}}
    assert changed_settings(given) == [
        "cuts.max_radius_re = 1.8",
        "stellar_type.samples.luque = null",
    ]


@pytest.mark.parametrize("limit, words", [(1.8, "(R < 1.8 Earth radii"), (None, "(no radius cut")])
def test_the_scorecards_notes_take_their_numbers_from_the_run(limit, words):
    table = filled(read_frame(REPO / "resources/published.csv"), limit, {"dace_m": 1.4}, 0.02)
    notes = table.set_index("id")["likely_cause"].dropna()
    assert words in notes["stellar_type.dace_fgk.mu_R"]
    assert "R < 1.4" in notes["stellar_type.dace_m.mu_R"]
    assert "0.02 of the peak" in notes["waterfall.classes.water"]
    assert not notes.str.contains(r"1\.6|0\.001|\{").any()


def test_the_scorecard_and_the_report_open_with_the_settings_and_the_summary():
    part = pd.DataFrame([["p.a", 1, 1, 1, 1, 0, "agrees", "", 1]], columns=COLUMNS)
    assert list(joined([part], [])["id"]) == ["p.a"]
    first = joined([part], ["seed = 2"]).iloc[0]
    assert first["id"] == "settings" and first["note"].endswith("seed = 2")
    source = (REPO / "workflow/report/workflow.rst").read_text(encoding="utf-8")
    template = jinja2.Template(source, trim_blocks=True)  # as Snakemake does
    text = template.render(snakemake=SimpleNamespace(config={"summary": "Found\n  - a = *<b>*"}))
    html = publish_parts(text, writer="html")["body"]
    assert "Found\n  - a = *&lt;b&gt;*" in html
    assert "WARNING" not in html


def test_a_selection_aware_number_faces_the_printed_one_and_a_missing_one_says_why():
    published = pd.DataFrame({"id": ["p.a", "p.b"], "published": 1.0, "kind": "value"}).assign(
        published_err_lo=0.3, published_err_hi=0.3, source="Table", likely_cause="grids"
    )
    measured = pd.DataFrame(
        {"id": ["p.a_selection", "p.b"], "value": [4, np.nan], "remark": [None, "Rejected"]}
    )
    card = score(measured.assign(err_lo=0.4, err_hi=0.4), published, "p").set_index("id")
    assert card["sigma"]["p.a_selection"] == pytest.approx(6)
    assert card["note"]["p.b"] == "Table. Rejected"
