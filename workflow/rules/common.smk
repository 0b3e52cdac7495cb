# The checked config, the folders, and the helpers that rules share.

import os

from snakemake.exceptions import WorkflowError

from smallworlds.errors import UserError
from smallworlds.data.sources.manifest import read_manifest
from smallworlds.pipeline.bundle import BUNDLE
from smallworlds.pipeline.config import load_config, read_yaml
from smallworlds.pipeline.digest import code_digest
from smallworlds.pipeline.models import density_model, entries, period_radius_model, sample_cuts
from smallworlds.pipeline.plan import checksums, make_plan, own_file

try:
    PLAN = make_plan(load_config(config))
    _manifest = PLAN.config["manifest"] or str(BUNDLE / "resources/sources.tsv")
    MANIFEST = read_manifest(own_file(_manifest))
    _own = ("genesis", "survey_planets", "survey_stars", "survey_completeness")
    OWN_CHECKSUMS = {key: checksums([PLAN.config[key]]) for key in _own}
except UserError as error:
    raise WorkflowError(str(error)) from None

# Jobs read a few settings that must not cause reruns from here.
config.update({key: PLAN.config[key] for key in ("mirror", "download", "checkpoint_seconds")})
CONFIG = PLAN.config
SEED = CONFIG["seed"]
SIMULATED = CONFIG["simulation"] is not None
SIMULATED_FILES = [name for name in MANIFEST if "_histogram" not in name]

ROOT = PLAN.root
DATA, LOGS, CHECKS = (f"{ROOT}/{name}" for name in ("data", "logs", "checks"))
WATERFALL = ROOT if PLAN.mode == "survey" else f"{ROOT}/waterfall"
STELLAR = ROOT if PLAN.mode == "planets" else f"{ROOT}/stellar_type"
CURRENT = f"resources/current/{PLAN.catalog_date}"
ENVIRONMENT = "../../envs/smallworlds.yaml"

MODELS = entries(CONFIG["waterfall"]["models"])
CHECK_MODELS = entries(CONFIG["waterfall"]["check_models"])
PERIOD_RADIUS = {
    name: period_radius_model(CONFIG, entry) for name, entry in (CHECK_MODELS | MODELS).items()
}
SURVEY = PERIOD_RADIUS["I"]["survey"]

DENSITY = CONFIG["stellar_type"]
SAMPLES = entries(DENSITY["samples"])
LABELS = {name: entry.get("label", name) for name, entry in SAMPLES.items()}
MIXTURES = list(entries(DENSITY["models"]))
HIERARCHICAL = list(entries(DENSITY["hierarchical_models"]))
HOSTS = {
    name: entry.get("hosts", "M" if entry["catalog"] == "luque" else None)
    for name, entry in SAMPLES.items()
}
FGK_SAMPLE = next((name for name in SAMPLES if HOSTS[name] == "FGK"), None)
M_SAMPLES = [name for name in SAMPLES if HOSTS[name] == "M"]

# The slowest job of each kind on the real data: seconds and MB, from results/logs/benchmarks.
MEASURED = {
    "period_radius_fit": (40, 480),
    "density_fit": (25, 260),
    "summary": (40, 520),
    "recovery": (240, 760),
}


wildcard_constraints:
    model=r"\w+",
    sample=r"\w+",
    catalog=r"\w+",
    composition=r"\w+",
    grid=r"\w+",
    file=r"[^\/]+",


def step(task, entry_point="compute", simulated=False, watch=(), **settings):
    """A rule's parameters. A change to any, or to the code that the task imports, reruns it."""
    return {
        "task": task,
        "settings": settings,
        "code": code_digest(task.split(":")[0], entry_point),
        "simulated": SIMULATED or simulated,
        "watch": list(watch),
    }


def memory_mb(kind):
    """Twice the measured peak, and twice as much again on each retry."""
    return lambda wildcards, attempt: MEASURED[kind][1] * 2**attempt


def minutes(kind):
    """Four times the measured time and a slow start, and four times that on each retry."""
    return lambda wildcards, attempt: (MEASURED[kind][0] // 60 + 2) * 4**attempt


def source(name):
    """Where an input is: a file of the manifest by its name, or a user's by its path."""
    if name not in MANIFEST:
        return name
    return f"{ROOT}/inputs/{name}" if SIMULATED else f"resources/downloads/{name}"


def catalog_file(wildcards):
    name = CONFIG["catalog_files"][wildcards.catalog]
    if PLAN.catalog_date and name in CONFIG["current_urls"]:
        return {"file": f"{CURRENT}/{name}", "editions": f"{ROOT}/editions.csv"}
    return {"file": source(name)}


def own_checksums(names):
    return checksums([name for name in names if name not in MANIFEST])


def interior(composition, grid=None):
    grid = grid or CONFIG["interiors"][composition]["grid"]
    return f"{DATA}/interiors/{grid}/{composition}.npz"


def interior_errors():
    return [interior(name).replace(".npz", ".csv") for name in CONFIG["interiors"]]


def grid_files(wildcards):
    if wildcards.grid == "table":
        return [CONFIG["interiors"][wildcards.composition]["file"]]
    return CONFIG["grid_files"][wildcards.grid]


def survey_file(name, suffix=".npz"):
    return f"{DATA}/surveys/{name}{suffix}"


def period_radius_fits(models):
    return [f"{WATERFALL if name in MODELS else CHECKS}/fits/{name}.nc" for name in models]


def population_inputs(wildcards):
    model = PERIOD_RADIUS[wildcards.model]
    return {
        "survey": survey_file(model["survey"]),
        "steam": f"{DATA}/interiors/steam.npz",
        "gas": [interior("gas")] if model["hydrogen"] else [],
    }


def models_of(sample):
    return SAMPLES[sample].get("models", MIXTURES)


def density_fits(sample, models):
    return [f"{STELLAR}/fits/{sample}-{model}.nc" for model in models]


def interiors_of(models, **grids):
    """The interior look-ups that these density models use, with any grids swapped."""
    used = [name for model in models for name in density_model(CONFIG, model)["compositions"]]
    return [interior(name, grids.get(name)) for name in dict.fromkeys(used)]


def density_fit_step(wildcards):
    return step(
        "inference.density_fit:fit",
        "fit",
        name=f"{wildcards.sample}-{wildcards.model}",
        model=density_model(CONFIG, wildcards.model),
        sampler=CONFIG["dynesty"],
        seed=SEED,
    )


def per_sample(kind, samples=SAMPLES):
    folder = f"{DATA}/samples" if kind == "planets" else f"{STELLAR}/summaries/{kind}"
    return [f"{folder}/{name}.csv" for name in samples]
