"""The density analysis's own tables."""

import numpy as np
import pandas as pd

from smallworlds.interiors.flags import covered, flags
from smallworlds.interiors.interior import Interior
from smallworlds.papers.labels import in_table_order
from smallworlds.papers.rejection import is_rejected
from smallworlds.papers.stellar_type.quoted import cores_of
from smallworlds.papers.tables.cells import (
    Value,
    fixed,
    flag_marks,
    header,
    intervals,
    model_names,
    name_of,
    p_values,
    remarked,
    sample_names,
    tex_symbol,
)
from smallworlds.papers.tables.common import measurements
from smallworlds.papers.tables.latex import Table, Tex, escaped, under_headings, with_errors
from smallworlds.papers.tables.priors import priors as priors  # a rule finds it here

CORRECTED, REPRODUCED = "Corrected: the cuts are modelled", "Reproduced: the cuts are ignored"
_VERDICTS = ["ln_z", "f_KS", "f_AD", "p_value", "unexplained_share"]
_EXCESS = (
    "For rock, $d$ is the core fraction above the law's boundary; otherwise it is the fraction"
)


def _cells(rows: pd.DataFrame) -> list[Value]:
    """Estimates with their errors, and the checks at fixed decimals."""
    cells = intervals(rows)
    for k, (quantity, value, error) in enumerate(rows[["quantity", "value", "err_lo"]].to_numpy()):
        if pd.isna(value):
            continue
        if quantity in ("f_KS", "f_AD"):
            cells[k] = fixed([value], 1)[0]
        elif quantity.startswith("ln_z") and pd.isna(error):
            cells[k] = fixed([value], 2)[0]
        elif quantity == "p_value":
            cells[k] = p_values([value])[0]
        elif quantity == "unexplained_share":
            cells[k] = fixed([100 * value], 1)[0]
    return cells


def rocky_fits(
    summaries: list[pd.DataFrame],
    quoted: dict[str, pd.DataFrame],
    labels: dict[str, str],
    model: str,
) -> Table:
    rows = pd.concat(summaries).query("model == @model")
    cores = pd.DataFrame(cores_of(quoted)).T.infer_objects().rename_axis("sample").reset_index()
    others = ["sigma_R", "ln_z", "ln_z_quadrature", "f_KS", "f_AD", "planets"]
    core_fractions = map(tex_symbol, ["mu_R", "mu_R_calibrated", "mu_R_map"])
    names = [
        tex_symbol("mu_R"),
        "From the fit of",
        *core_fractions,
        *map(tex_symbol, others),
        "Checks",
    ]
    columns: list[list[object]] = [list(names)]
    samples = list(rows["sample"].unique())
    for name in samples:
        own, core = rows[rows["sample"] == name], cores[cores["sample"] == name]
        cells = dict(zip(own["quantity"], _cells(own), strict=True))
        mean, rejected = own[own["quantity"] == "mu_R"], is_rejected(own)
        source = core["note"].astype(str).str.extract(r"From the fit of ([^,]+),")[0]
        (quote,) = intervals(core)
        if isinstance(quote, Tex) and core["value"].notna().all():
            caveats = str(core["note"].iloc[0]).partition(". ")[2]
            quote = remarked(quote, escaped(f"{labels[name]}: {caveats}")) if caveats else quote
        columns.append(
            [
                quote,
                *source.str.replace(" + ", "+"),
                cells["mu_R"],
                *intervals(mean, "calibrated_"),
                *fixed(mean["map"], 1),
                *(cells.get(quantity, np.nan) for quantity in others),
                name_of("rejected" if rejected else "passed", rejected),
            ]
        )
    display = pd.DataFrame(dict(enumerate(columns)))
    display = display.set_axis(["Quantity", *sample_names(samples, labels)], axis=1)
    return Table(
        pd.concat([cores.assign(quantity="mu_R_selection"), rows])[rows.columns],
        under_headings(display, [CORRECTED] * 2 + [REPRODUCED] * (len(names) - 2)),
    )


def mixture_fits(summaries: list[pd.DataFrame], labels: dict[str, str], skip: str = "") -> Table:
    """One row for each sample and model: its weights and checks, and then its laws."""
    rows = pd.concat(summaries)
    rows = rows[(rows["model"] != skip) & (rows["quantity"] != "planets")]
    fits = dict(list(rows.groupby(["sample", "model"], sort=False)))
    cells = [dict(zip(fit["quantity"], _cells(fit), strict=True)) for fit in fits.values()]
    found = in_table_order(list(rows["quantity"]))
    first = [name for name in found if name.startswith("w_")]
    first += [name for name in ["f_none", *_VERDICTS] if name in found]
    rest = [x for x in found if x not in first and not x.endswith(("_quadrature", "_over_prior"))]
    narrowed = [x for x in rows["quantity"].unique() if x in rest and x.startswith("ln_z")]
    laws = [name for name in rest if name not in narrowed]
    starts = laws[:1] + [x for x in laws if x.startswith("alpha_")][:1] + narrowed[:1]
    names = model_names((model for _, model in fits), map(is_rejected, fits.values()))
    display = pd.DataFrame({"Model": names})
    for name in first + laws + narrowed:
        title = header("f_none_of_all" if name == "f_none" else name, breaks=name in starts)
        title = remarked(title, _EXCESS) if name.startswith("alpha_") else title
        display[title] = [fit.get(name, np.nan) for fit in cells]
    return Table(rows, under_headings(display, sample_names((name for name, _ in fits), labels)))


def host_types(frame: pd.DataFrame, labels: dict[str, str] | None = None) -> Table:
    gap = (frame[f"difference_{part}"] for part in ("selection", "err_lo", "err_hi"))
    display = pd.DataFrame({"M sample": sample_names(frame["sample"], labels)})
    title = header("difference", "Corrected")
    notes = [escaped(note) for note in frame["note"].dropna().unique() if note]
    display[remarked(title, *notes)] = list(map(with_errors, *gap, strict=True))
    display[header("significance", "Corrected")] = fixed(frame["significance_selection"], 1)
    if "difference" not in frame:  # a user's planets are compared only with the cuts modelled
        return Table(frame, display)
    for name in "difference", "significance", "significance_calibrated", "permutation_sigma":
        display[header(name, "Repr.")] = fixed(frame[name], 1)
    for name in "permutation_p", "ks_p":
        display[remarked(header(name, "Repr."), "Repr.: Reproduced")] = p_values(frame[name])
    display["Repr. fits"] = [
        name_of("rejected" if x else "passed", x) for x in frame["rejected_cvm_fits"].notna()
    ]
    return Table(frame, display)


def sample(planets: pd.DataFrame, interiors: dict[str, Interior], label: str = "") -> Table:
    """With the models that do not cover each planet, or need a continuation for it."""
    notes = flags(planets, interiors)
    display = measurements(planets, ["mass_me", "radius_re", "rho_ratio", "teq_k", "teff_k"])
    display["Flags"] = flag_marks(notes)
    if label:
        display = under_headings(display, [label] * len(display))
    return Table(planets.drop(columns="row").assign(flags=notes), display)


def coverage(
    samples: dict[str, pd.DataFrame],
    interiors: dict[str, Interior],
    labels: dict[str, str] | None = None,
) -> Table:
    rows = []
    for name, planets in samples.items():
        row = {"sample": name, "planets": len(planets)}
        for kind, interior in interiors.items():
            outside, continued = map(np.sum, covered(planets, interior))
            row |= {f"outside_{kind}": outside, f"continued_{kind}": continued}
        rows.append(row)
    frame = pd.DataFrame(rows)
    display = pd.DataFrame({"Sample": sample_names(samples, labels), "Planets": frame["planets"]})
    for kind in interiors:
        for where in "outside", "continued":
            display[Tex(f"{escaped(kind.capitalize())}\n{where}")] = frame[f"{where}_{kind}"]
    return Table(frame, display)


def interpolation(errors: dict[str, pd.DataFrame]) -> Table:
    frame = pd.DataFrame(
        {
            "composition": composition,
            "look_up": look_up,
            "models": values.count(),
            "median_percent": values.median(),
            "within68_percent": values.abs().quantile(0.68),
        }
        for composition, both in errors.items()
        for look_up, values in both.items()
    )
    sizes = [Tex("Median error\n(\\%)"), Tex("68th percentile of\nthe absolute error (\\%)")]
    return Table(frame, frame.set_axis(["Composition", "Look-up", "Models tested", *sizes], axis=1))


def classes(planets: dict[str, pd.DataFrame], labels: dict[str, str] | None = None) -> Table:
    """Rows without a radius, or with nothing known of the mass, are in the CSV file alone."""
    table = pd.concat(planets, names=["sample"]).reset_index(0)
    shown = table.dropna(subset="prior_shift")
    display = measurements(shown, ["mass_me", "radius_re", "teq_k"])
    for name in "p_rock", "p_water", "p_gas", "p_none":
        display[header(name)] = fixed(shown[name], 2)
    display["Fitted"], display["Flags"] = shown["fitted"].to_numpy(), flag_marks(shown["flags"])
    return Table(table, under_headings(display, sample_names(shown["sample"], labels)))


def split(rows: pd.DataFrame, sides: list[str]) -> Table:
    parts = [rows.iloc[k::3] for k in range(3)]
    quantities = parts[0]["id"].str.partition(".")[0]
    columns = [
        list(map(tex_symbol, quantities)),
        *map(intervals, parts),
        fixed(parts[2]["sigma"], 1),
    ]
    titles = ["Quantity", *sides, "Difference", Tex(r"$\sigma$")]
    return Table(rows, pd.DataFrame(dict(enumerate(columns))).set_axis(titles, axis=1))
