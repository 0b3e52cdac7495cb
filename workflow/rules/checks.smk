# Independent checks: injection and recovery, wider models, another survey, other choices.

SETTINGS = CONFIG["checks"]
DATASETS_PER_JOB = 5
BATCHES = [
    list(range(SETTINGS["datasets"])[start : start + DATASETS_PER_JOB])
    for start in range(0, SETTINGS["datasets"], DATASETS_PER_JOB)
]
HYDROGEN = [name for name in CHECK_MODELS if PERIOD_RADIUS[name]["hydrogen"]]
FREE = [name for name in CHECK_MODELS if PERIOD_RADIUS[name]["free"]]
OTHER_SURVEY = [name for name in CHECK_MODELS if PERIOD_RADIUS[name]["survey"] == "dr25"]
# Each fit of the grid check: its sample, model and grids, and its file.
GRID_FITS = {}
for model in SETTINGS["grid_models"]:
    for sample in SETTINGS["grid_samples"]:
        GRID_FITS[sample, model, "default grids"] = density_fits(sample, [model])[0]
    for composition, grid in SETTINGS["alternative_grids"].items():
        for sample in SETTINGS["grid_samples"]:
            file = f"{CHECKS}/fits/{composition}-{grid}/{sample}-{model}.nc"
            GRID_FITS[sample, model, f"{composition}: {grid}"] = file


use rule period_radius_fit as check_fit with:
    output:
        f"{CHECKS}/fits/{{model}}.nc",


use rule density_fit as grid_fit with:
    input:
        planets=f"{DATA}/samples/{{sample}}.csv",
        interiors=lambda w: interiors_of([w.model], **{w.composition: w.grid}),
    output:
        f"{CHECKS}/fits/{{composition}}-{{grid}}/{{sample}}-{{model}}.nc",
    log:
        f"{LOGS}/fit/{{sample}}-{{model}}-{{composition}}-{{grid}}.log",
    benchmark:
        f"{LOGS}/benchmarks/fit/{{sample}}-{{model}}-{{composition}}-{{grid}}.tsv"


rule period_radius_recovery:
    input:
        **POPULATION,
    output:
        f"{CHECKS}/trials/period_radius/{{truth}}-{{batch}}.csv",
    log:
        f"{LOGS}/recovery/{{truth}}-{{batch}}.log",
    benchmark:
        f"{LOGS}/benchmarks/recovery/{{truth}}-{{batch}}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_mb("recovery"),
        runtime=minutes("recovery"),
    params:
        step=lambda w: step(
            "papers.checks.period_radius_recovery:recover",
            "fit",
            simulated=True,
            models=[
                PERIOD_RADIUS[name]
                for name in (RECIPES if w.truth == "fixed" else ["I_corrected"])
            ],
            truth=SETTINGS["period_radius_truth"] if w.truth == "fixed" else None,
            datasets=BATCHES[int(w.batch)],
            sampler=CONFIG["emcee"],
            seed=SEED,
        ),
    script:
        "../../scripts/fit.py"


rule density_recovery:
    input:
        planets=f"{DATA}/samples/{{sample}}.csv",
        rock=interior("rock"),
    output:
        f"{CHECKS}/trials/density/{{sample}}.csv",
    log:
        f"{LOGS}/recovery/like-{{sample}}.log",
    benchmark:
        f"{LOGS}/benchmarks/recovery/like-{{sample}}.tsv"
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_mb("recovery"),
        runtime=minutes("recovery"),
    params:
        step=lambda w: step(
            "papers.checks.density_recovery:recover",
            simulated=True,
            label=LABELS[w.sample],
            model=density_model(CONFIG, "rock"),
            truth=SETTINGS["density_truth"],
            datasets=SETTINGS["density_datasets"],
            resamples=DENSITY["resamples"],
            seed=SEED,
        ),
    script:
        "../../scripts/compute.py"


rule check_parameters:
    input:
        **POPULATION,
        fits=period_radius_fits([*RECIPES, *CHECK_MODELS]),
        gas=interior("gas"),
    output:
        f"{CHECKS}/summaries/parameters.csv",
    log:
        f"{LOGS}/check_parameters.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        step=step("papers.checks.hydrogen_share:with_shares"),
    script:
        "../../scripts/compute.py"


use rule elpd as check_elpd with:
    input:
        fits=rules.check_parameters.input.fits,
    output:
        f"{CHECKS}/summaries/elpd.csv",
    log:
        f"{LOGS}/check_elpd.log",
    benchmark:
        f"{LOGS}/benchmarks/check_elpd.tsv"


rule radius_cut:
    input:
        catalog=f"{DATA}/catalogs/dace.csv",
        rock=interior("rock"),
    output:
        f"{CHECKS}/summaries/radius_cut.csv",
    log:
        f"{LOGS}/radius_cut.log",
    benchmark:
        f"{LOGS}/benchmarks/radius_cut.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_mb("summary"),
        runtime=minutes("summary"),
    params:
        step=step(
            "papers.checks.radius_cut:scan",
            model=density_model(CONFIG, "rock"),
            cuts={hosts: sample_cuts(CONFIG, {"hosts": hosts}) for hosts in ("FGK", "M")},
            radii_re=SETTINGS["radius_cuts_re"],
            resamples=DENSITY["resamples"],
            permutations=DENSITY["permutations"],
            seed=SEED,
        ),
    script:
        "../../scripts/compute.py"


rule grid_choice:
    input:
        fits=list(GRID_FITS.values()),
    output:
        f"{CHECKS}/summaries/grid_choice.csv",
    log:
        f"{LOGS}/grid_choice.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        step=step("papers.checks.grid_choice:weights", cases=list(GRID_FITS)),
    script:
        "../../scripts/compute.py"


TRIALS = {
    "period_radius": expand(
        rules.period_radius_recovery.output, truth=["fixed", "prior"], batch=range(len(BATCHES))
    ),
    "density": expand(rules.density_recovery.output, sample=SETTINGS["density_samples"]),
}
COMPARISON = {"parameters": rules.check_parameters.output, "scores": rules.check_elpd.output}
CHECK_BANDS = rules.occurrence.output

if PLAN.mode == "papers":
    for number, (name, trials) in enumerate(TRIALS.items(), 1):
        summary = table(
            "checks",
            f"table{number}_recovery_{name}",
            "checks:recovery",
            {"trials": trials},
            simulated=True,
        )
        figure(
            "checks",
            f"fig{number}_recovery_{name}",
            "checks:recovery",
            {"table": summary},
            simulated=True,
        )
    if HYDROGEN:
        table(
            "checks",
            "table3_hydrogen",
            "waterfall:with_elpd",
            COMPARISON,
            models=[*RECIPES, *HYDROGEN],
        )
        figure(
            "checks",
            "fig3_hydrogen",
            "checks:radii",
            OBSERVED | {"bands": expand(CHECK_BANDS, model=HYDROGEN)},
        )
    if FREE:
        table(
            "checks",
            "table4_period_law",
            "waterfall:with_elpd",
            COMPARISON,
            models=[*RECIPES, *FREE],
        )
        figure(
            "checks",
            "fig4_period_law",
            "checks:period_laws",
            OBSERVED | {"bands": expand(CHECK_BANDS, model=[*RECIPES, *FREE])},
        )
    if OTHER_SURVEY:
        table(
            "checks",
            "table5_dr25",
            "common:by_model",
            {"parameters": COMPARISON["parameters"]},
            models=["I_corrected", *OTHER_SURVEY],
        )
        figure(
            "checks",
            "fig5_dr25",
            "checks:radii",
            {
                "bands": expand(CHECK_BANDS, model=OTHER_SURVEY),
                "planets": rules.dr25.output.planets,
                "survey": survey_file("dr25"),
            },
        )
    table("checks", "table6_radius_cut", "checks:radius_cut", {"scan": rules.radius_cut.output})
    figure("checks", "fig6_radius_cut", "checks:radius_cut", {"table": rules.radius_cut.output})
    table("checks", "table7_grids", "common:readable", {"frame": rules.grid_choice.output})
    figure(
        "checks",
        "fig7_grids",
        "compositions:weights",
        {"summaries": rules.grid_choice.output},
        labels=LABELS,
        by="case",
    )
    table(
        "checks",
        "table8_convergence",
        "waterfall:convergence",
        {"fits": period_radius_fits(CHECK_MODELS)},
    )
