"""`smallworlds planet`: what a planet is made of, and what it will weigh."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from smallworlds.data.catalogs.names import name_key, system_of
from smallworlds.data.catalogs.targets import each_target, read_targets
from smallworlds.data.specs import Naming
from smallworlds.errors import UserError
from smallworlds.files import atomic
from smallworlds.frames import write_frame
from smallworlds.inference.planet.answers import COLUMNS
from smallworlds.inference.planet.reference import Reference
from smallworlds.inference.planet.words import in_words
from smallworlds.pipeline.config import load_config
from smallworlds.pipeline.inputs import Inputs
from smallworlds.planets import reference_population
from smallworlds.spec import require, require_known

MOST_PRINTED, MOST_DRAWN = 30, 5
_ONE_PLANET = {
    "mass_below": "a 95%% upper limit on the mass, in Earth masses",
    "teq": "the equilibrium temperature in K, for zero albedo",
    "period": "in days",
    "teff": "the star's temperature in K",
    "star_mass": "in solar masses; with the period it gives K",
    "star_radius": "in solar radii; with the three above it gives T_eq",
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "smallworlds planet", description="What a planet is made of, and what it will weigh."
    )
    add = parser.add_argument
    add("file", nargs="?", type=Path, help="a table of planets, each with a radius or a mass")
    for name, unit in {"mass": "Earth masses", "radius": "Earth radii"}.items():
        add(
            f"--{name}",
            nargs="+",
            type=float,
            metavar="X",
            help=f"in {unit}: the value and its error, or its upper and lower errors",
        )
    for name, meaning in _ONE_PLANET.items():
        add(f"--{name.replace('_', '-')}", type=float, metavar="X", help=meaning)
    add("--name", default="", help="the planet's label")
    add("--out", type=Path, metavar="DIR", help="write planets.csv and figures there")
    add(
        "--system",
        action="append",
        default=[],
        metavar="NAME",
        help="draw this star's or planet's system",
    )
    add("--no-figures", action="store_true")
    add(
        "--column",
        action="append",
        default=[],
        metavar="OURS=YOURS",
        help="name a header that we do not know, as in radius_re=Rp",
    )
    add("--reference", type=Path, metavar="FIT", help="a joint fit to use as the population")
    add("--mirror", metavar="DIR", help="a folder that holds the interior grids and the catalogue")
    return parser


def _targets(options: argparse.Namespace, reference: Reference) -> pd.DataFrame:
    one = {key: getattr(options, key) for key in ("mass", "radius", *_ONE_PLANET)}
    if options.file is None:
        return pd.DataFrame([reference.planet(name=options.name, **one).target])
    require(all(x is None for x in one.values()), "Give a file or one planet's values, not both.")
    pairs = (pair.partition("=")[::2] for pair in options.column)
    columns = {ours: int(yours) if yours.isdecimal() else yours for ours, yours in pairs}
    targets = read_targets(
        options.file, Naming.of({"columns": columns, "setting": "--column"}, "--column")
    )
    for note in targets.attrs.pop("notes"):
        print(note, file=sys.stderr)
    return targets


def _systems(answered: pd.DataFrame, named: list[str]) -> list[str]:
    """Those to draw: the named ones, or else all if they are few."""
    every = list(answered["system"].unique())
    known = dict(zip(map(name_key, answered["name"]), answered["system"], strict=True))
    known |= {system_of(name): system for name, system in known.items() if "." in name}
    known |= {f"toi{key}": system for key, system in known.items() if key[:1].isdigit()}
    known |= {system: system for system in every}
    require_known(map(name_key, named), known, "--system")
    chosen = list(dict.fromkeys(known[name_key(name)] for name in named))
    return chosen or every * (len(every) <= MOST_DRAWN)


def _run(options: argparse.Namespace) -> None:
    out, settings = options.out, {"mirror": options.mirror}
    if out and (earlier := out / "planets.csv").exists():
        ours = earlier.read_bytes().startswith(",".join(COLUMNS[:6]).encode())
        is_input = options.file and options.file.exists() and options.file.samefile(earlier)
        what = "the input" if is_input else "not a table of ours"
        require(ours and not is_input, f"{earlier} is {what}. Choose another folder for --out.")
    require(out or not options.system, "--system draws a figure, so it needs --out.")
    reference = reference_population(options.reference, **settings)
    targets = _targets(options, reference)
    few = len(targets) <= MOST_PRINTED
    require(few or out, f"{len(targets)} planets are too many to print. Add --out DIR.")
    table = reference.answers(targets)
    answered = targets[table["p_rock"].notna()]
    systems = _systems(answered, options.system)
    if reference.simulated:
        print("SIMULATED DATA: the population is not real.")
    if few:
        print(*map(in_words, table.to_dict("records")), sep="\n\n")
    else:
        print(f"{len(answered)} of {len(table)} rows have an answer.")
        reasons = table["flags"][table["p_rock"].isna()].str.partition(";", expand=False).str[0]
        for reason, count in reasons.value_counts().items():
            print(f"{count:7d} have {reason}")
    if out:
        with atomic(out / "planets.csv") as scratch:
            write_frame(table, scratch)
        print(f"Wrote {out / 'planets.csv'}")
    require(len(answered), "No planet has an answer.")
    if out and not options.no_figures:
        from smallworlds.planet_figures import write_figures  # Matplotlib is slow to import

        members = (answered[answered["system"] == system] for system in systems)
        drawn = [list(map(reference.answer, each_target(rows))) for rows in members]
        for path in write_figures(out, drawn, table, reference, Inputs(load_config(settings))):
            print(f"Wrote {path} and .pdf")
        if not systems:
            print("Add --system NAME for the figure of one system.")


def main(arguments: Sequence[str]) -> None:
    parser = _parser()
    options = parser.parse_args(arguments)
    if not (options.file or options.mass or options.radius):
        parser.error("give a FILE, or a planet's --radius, its --mass or both")
    try:
        _run(options)
    except (UserError, OSError) as error:
        raise SystemExit(f"Error: {error}") from None
