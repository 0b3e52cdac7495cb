"""What the figures show, read back from their axes."""

import subprocess
import sys
from types import SimpleNamespace

import matplotlib.style
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex

from smallworlds.data.surveys.survey import Detections, Survey, SurveySelection
from smallworlds.inference.intervals import band
from smallworlds.papers.labels import GLOSSARY
from smallworlds.papers.numbers import fixed, with_errors
from smallworlds.papers.plots import checks, compositions, corner_plot, occurrence, scorecard, style
from smallworlds.papers.plots.layers import LAYERS
from smallworlds.papers.plots.theme import style_sheet
from smallworlds.papers.waterfall.mass_radius import MASS_EDGES, RADIUS_EDGES, classed
from smallworlds.papers.waterfall.mass_radius_map import MassRadiusMap
from smallworlds.papers.waterfall.occurrence import b_cut_of
from smallworlds.pipeline.planning import plan_of
from smallworlds.pipeline.products.targets import targets
from smallworlds.quadrature import midpoints

REJECTED = "The model is rejected: it does not predict the radii"
# Three planets in one bin and a faint one in another, around 1,000 stars.
SURVEY = Survey(
    Detections(*np.array([[10, 10, 10, 1], [2.5, 2.5, 2.5, 1.1], [0.05] * 4, [30, 30, 30, 0.01]])),
    SurveySelection(
        stars_searched=1000,
        period_window_d=np.array([0.4, 100]),
        radius_window_re=np.array([0.9, 6]),
        b_cut=0.9,
        ln_period=np.log([0.4, 100]),
        ln_radius=np.log([0.2, 30]),
        completeness_map=np.full((2, 2), 0.1),
        host_heating=np.ones(1),
    ),
)
MAP = MassRadiusMap(
    *(np.exp(midpoints(edges)) for edges in (MASS_EDGES, RADIUS_EDGES)),
    *np.ones((2, 240, 240)),
    level=0.1,
    shown=np.ones((5, 1)),
    b_cut=0.7,
)
BANDS = pd.concat(
    band(np.geomspace(0.5, 20, 20), np.full((2, 20), rate), curve=curve, component=name, b_cut=0.7)
    for curve in ("radius", "radius_30", "radius_60", "period", "period_in_window")
    for name, rate in {"rock": 0.1, "water": 0.2, "total": 0.3}.items()
).assign(recipe="published")


def drawn(ax, label):
    """The heights of the line or the points with this label."""
    found = {x.get_label(): x for x in ax.lines} | {x.get_label(): x[0] for x in ax.containers}
    return np.array(found[label].get_ydata(), dtype=float)


def remarks(ax):
    return {(round(text.get_position()[1]), text.get_text()) for text in ax.texts}


def products(**config):
    every = targets(plan_of(config)).values()
    return {product.rule: product for target in every for product in target.products}


@pytest.mark.parametrize("recipe, b_cut", [("published", 0.7), ("corrected", 0.9)])
def test_each_recipe_has_its_b_cut(recipe, b_cut):
    spec = SimpleNamespace(recipe=recipe, published_b_cut=0.7)
    assert b_cut_of(SimpleNamespace(spec=spec, data=SURVEY)) == b_cut


def test_radii_share_the_models_b_cut_and_the_lower_panels_peak_at_one():
    top, _, *lower = occurrence.radii(BANDS, SURVEY, MAP).axes
    assert drawn(top, occurrence.OBSERVED).max() == pytest.approx(0.09 * 0.9 / 0.7)
    assert [ax.get_title() for ax in lower] == ["Periods below 30 d", "Periods below 60 d"]
    for ax in lower:
        peaks = [drawn(ax, label).max() for label in ("All", occurrence.OBSERVED, "Rocky")]
        assert peaks == pytest.approx([1, 1, 1 / 3])


def test_a_corrected_model_and_its_points_keep_their_units_under_a_period_limit():
    for ax in occurrence.radii(BANDS.assign(recipe="corrected"), SURVEY, MAP).axes[2:]:
        assert drawn(ax, "All").max() == pytest.approx(0.3)
        assert 0 < drawn(ax, occurrence.OBSERVED).max() < 0.09 * 0.9 / 0.7 + 1e-9
        assert ax.get_ylabel() == "Planets per star and bin"


def test_periods_share_the_models_b_cut_and_keep_every_point():
    (ax,) = occurrence.periods(BANDS, SURVEY).axes
    per_dex = 0.09 * 0.9 / 0.7 * occurrence.PERIOD_BINS / np.log10(250)
    assert drawn(ax, "Observed sub-Neptunes") == pytest.approx([per_dex])
    assert ax.get_ylim()[0] < drawn(ax, "Observed super-Earths").min()
    (ax,) = checks.period_laws({"I": BANDS}, SURVEY).axes
    assert drawn(ax, "Model I (×0.78)") == pytest.approx(0.3 * 0.7 / 0.9)


def test_measured_planets_are_weighted_under_the_models_b_cut():
    planet = {"period_d": 10, "mass_me": 5, "mass_err_me": 1, "radius_re": 2, "radius_err_re": 0.1}
    weight = classed(pd.DataFrame([planet]), MAP, SURVEY)["per_star"][0]
    assert weight == pytest.approx(1 / (0.1 * 0.7 * 1000))


def test_genesis_is_drawn_or_its_absence_is_explained_under_the_axes(tmp_path):
    genesis = pd.DataFrame({"period_d": [5, 50], "wmf": [0, 0.4]})
    assert len(occurrence.periods(BANDS, SURVEY, genesis).axes[1].patches) == 2
    figure, reason = occurrence.periods(BANDS, SURVEY, genesis[:0]), "No $\\file$ here."
    style.save_figure(figure, "Layer.", [tmp_path / "f.png"], False, reason)
    first, *_, last = figure.get_supxlabel().splitlines()
    assert (first, last) == ("Layer.", style.plain(reason))
    assert not figure.axes[1].patches and not figure.axes[1].texts


def test_weights_keep_their_rows_and_mark_what_is_withheld():
    rows = [
        ("a", "rw", "w_R", 0.6, "", ""),
        ("a", "rg", "w_R", 0.5, "", ""),
        ("a", "rg", "w_G", np.nan, "< 0.1", "It sits on its prior's lower limit"),
        ("b", "rw", "w_W", np.nan, "", REJECTED),
        ("b", "rg", "w_G", np.nan, "", "The data do not measure it"),
    ]
    table = pd.DataFrame(rows, columns=["sample", "model", "quantity", "value", "limit", "note"])
    labels = {"a": "A", "b": "B"}
    water, gas = compositions.weights([table.assign(err_lo=0.1, err_hi=0.1)], labels).axes
    assert water.lines[0].get_ydata()[0] == gas.lines[0].get_ydata()[0]
    assert remarks(water) == {(1, "rejected")} and remarks(gas) == {(1, "not measured")}
    assert [x.get_xdata()[0] for x in gas.lines if x.get_marker() == "<"] == [0.1]


def test_evidence_is_always_against_the_first_accepted_model():
    rows = [("x", "ln_z", np.nan, REJECTED), ("y", "ln_z", 3, ""), ("z", "ln_z", 5, "")]
    rows += [("y", "ln_z_mean_0.5", np.nan, ""), ("z", "ln_z_mean_0.5", 9, "")]
    table = pd.DataFrame(rows, columns=["model", "quantity", "value", "note"])
    (ax,) = compositions.evidences({"a": table}, {"a": "A"}).axes
    assert remarks(ax) == {(0, "rejected")} and ax.get_xlabel().endswith("against y")
    np.testing.assert_array_equal(ax.lines[0].get_xdata(), [np.nan, 0, 2])
    assert ax.get_legend_handles_labels()[1] == ["Full priors"]


def test_the_scorecard_explains_withheld_numbers_and_changed_settings():
    rows = [("settings", np.nan, ""), ("waterfall.I.s", 3, ""), ("stellar_type.a.mu_R", 20, "")]
    rows += [("waterfall.I.corrected.s", np.nan, "It sits on its limit: > 2.7 at 95%")]
    rows += [("stellar_type.a.significance", 7, "")]
    card = pd.DataFrame(rows, columns=["id", "value", "note"])
    figure = scorecard.draw(card.assign(published=3, published_err=1, err=1), {"a": "A"}, "Paper")
    assert "withheld: > 2.7 at 95%" in [text.get_text() for text in figure.axes[0].texts]
    assert "settings differ" in figure.legends[0].get_title().get_text()


def test_numbers_show_their_errors_and_no_negative_zero():
    assert with_errors(0.98123, 0.0031, 0.02) == "$0.9812_{-0.0031}^{+0.0200}$"
    assert (fixed(-0.001, 1), fixed(-0.5, 1)) == ("0.0", "−0.5")


def test_every_fitted_parameter_is_defined():
    plan = plan_of({})
    models = [*plan.models.values(), *plan.check_models.values()]
    assert {name for model in models for name in model.parameter_names()} <= set(GLOSSARY)


def test_the_layer_follows_the_recipe():
    assert products()["waterfall_fig5"].layer.startswith(LAYERS["reproduced"])
    changed = products(waterfall={"models": {"I": {"recipe": "corrected"}}})
    assert changed["waterfall_fig5"].layer.startswith(LAYERS["corrected"])


def test_the_reports_caption_has_the_layer_and_the_note_as_text(tmp_path):
    (note := tmp_path / "genesis.txt").write_text("No *.hdf5 in my_\n")
    caption = products()["waterfall_fig4"].report_caption([str(note)])
    assert caption.startswith(LAYERS["reproduced"]) and caption.endswith(r"No \*.hdf5 in my\_")


def test_the_theme_gives_seaborns_colours_to_jobs_that_do_not_import_it(tmp_path, caplog):
    (sheet := tmp_path / "theme.mplstyle").write_text(style_sheet())
    with matplotlib.style.context(sheet):
        assert to_hex(style.colour("rock")) == "#d55e00"
    assert not caplog.records  # Matplotlib only logs a line that it cannot read
    modules = "checks, compositions, densities, model_comparison, scorecard"
    code = f"import sys; from smallworlds.papers.plots import {modules}"
    subprocess.run(
        [sys.executable, "-c", f"{code}; sys.exit('seaborn' in sys.modules)"], check=True
    )


def test_a_corner_plots_contours_are_a_gaussians_two_and_one_sigma():
    x = np.linspace(-5, 5, 201)
    heights = corner_plot.heights(np.exp(-0.5 * (x**2 + x[:, None] ** 2)))[100]
    assert np.interp([1, 2], heights[:100], x[:100]) == pytest.approx([-2, -1], abs=0.02)
