# The period-radius fits, and the waterfall paper's figures and tables.

POPULATION = {"survey": survey_file(SURVEY), "steam": rules.steam.output[0]}
BANDWIDTHS = [name for name in MODELS if PERIOD_RADIUS[name]["bandwidth"] != 1]
CORRECTED = [name for name in MODELS if name.endswith("_corrected")]
MAIN_MODELS = [name for name in MODELS if name not in BANDWIDTHS + CORRECTED]
RECIPES = {name: PERIOD_RADIUS[name]["recipe"] for name in ("I", "I_corrected") if name in MODELS}


rule period_radius_fit:
    input:
        unpack(population_inputs),
    output:
        f"{WATERFALL}/fits/{{model}}.nc",
    log:
        f"{LOGS}/fit/{{model}}.log",
    benchmark:
        f"{LOGS}/benchmarks/fit/{{model}}.tsv"
    priority: 2
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_mb("period_radius_fit"),
        runtime=minutes("period_radius_fit"),
    params:
        step=lambda w: step(
            "inference.survey_fit:fit",
            "fit",
            name=w.model,
            model=PERIOD_RADIUS[w.model],
            sampler=CONFIG["emcee"],
            seed=SEED,
        ),
    script:
        "../../scripts/fit.py"


rule parameters:
    input:
        fits=period_radius_fits(MODELS),
    output:
        f"{WATERFALL}/summaries/parameters.csv",
    log:
        f"{LOGS}/parameters.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        step=step("inference.intervals:parameters"),
    script:
        "../../scripts/compute.py"


rule elpd:
    input:
        fits=period_radius_fits(MODELS),
    output:
        f"{WATERFALL}/summaries/elpd.csv",
    log:
        f"{LOGS}/elpd.log",
    benchmark:
        f"{LOGS}/benchmarks/elpd.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_mb("summary"),
        runtime=minutes("summary"),
    params:
        step=step("papers.waterfall.elpd:compare"),
    script:
        "../../scripts/compute.py"


rule occurrence:
    input:
        unpack(population_inputs),
        fit=lambda w: period_radius_fits([w.model]),
    output:
        f"{WATERFALL}/summaries/occurrence/{{model}}.csv",
    log:
        f"{LOGS}/occurrence/{{model}}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        step=step("papers.waterfall.occurrence:bands"),
    script:
        "../../scripts/compute.py"


rule wmf_bands:
    input:
        **POPULATION,
        fits=period_radius_fits(MAIN_MODELS),
    output:
        f"{WATERFALL}/summaries/wmf.csv",
    log:
        f"{LOGS}/wmf_bands.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        step=step("papers.waterfall.occurrence:wmf_bands"),
    script:
        "../../scripts/compute.py"


rule mass_radius_map:
    input:
        **POPULATION,
        fit=period_radius_fits(["I"]),
    output:
        f"{WATERFALL}/summaries/mass_radius.npz",
    log:
        f"{LOGS}/mass_radius_map.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        step=step(
            "papers.waterfall.mass_radius:build_map",
            level=CONFIG["waterfall"]["contour_level"],
            seed=SEED,
        ),
    script:
        "../../scripts/compute.py"


rule tepcat_classes:
    input:
        planets=rules.tepcat.output[0],
        found=rules.mass_radius_map.output,
        survey=POPULATION["survey"],
    output:
        f"{WATERFALL}/summaries/classes.csv",
    log:
        f"{LOGS}/tepcat_classes.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        step=step("papers.waterfall.mass_radius:classed"),
    script:
        "../../scripts/compute.py"


rule likelihood_scatter:
    input:
        **POPULATION,
        fit=period_radius_fits(["I"]),
    output:
        f"{WATERFALL}/summaries/likelihood_scatter.csv",
    log:
        f"{LOGS}/likelihood_scatter.log",
    benchmark:
        f"{LOGS}/benchmarks/likelihood_scatter.tsv"
    priority: 3
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_mb("summary"),
        runtime=minutes("summary"),
    params:
        step=step(
            "papers.waterfall.likelihood_scatter:scatter", sizes=CONFIG["waterfall"]["scatter"], seed=SEED
        ),
    script:
        "../../scripts/compute.py"


rule predictive_counts:
    input:
        **POPULATION,
        fits=period_radius_fits(RECIPES),
    output:
        f"{WATERFALL}/summaries/predictive_counts.csv",
    log:
        f"{LOGS}/predictive_counts.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        step=step("papers.waterfall.predictive_counts:check_counts", seed=SEED),
    script:
        "../../scripts/compute.py"


PARAMETERS = {"parameters": rules.parameters.output}
SCORES = {"scores": rules.elpd.output}
BANDS = {"bands": f"{WATERFALL}/summaries/occurrence/I.csv"}
OBSERVED = {"planets": survey_file(SURVEY, ".csv"), "survey": survey_file(SURVEY)}
MAP = {"found": rules.mass_radius_map.output}
CLASSED = {"planets": rules.tepcat_classes.output}
SURVEY_CUTS = [f"{DATA}/cuts/{SURVEY}.csv"]

figure(
    "waterfall",
    "fig3_models",
    "model_comparison:wmf_and_elpd",
    SCORES | {"bands": rules.wmf_bands.output},
)
figure(
    "waterfall",
    "fig4_periods",
    "occurrence:periods",
    BANDS | OBSERVED | {"genesis": rules.genesis.output if CONFIG["genesis"] else []},
)
figure("waterfall", "fig5_radii", "occurrence:radii", BANDS | OBSERVED | MAP)
figure("waterfall", "fig6_masses", "occurrence:masses", BANDS)
figure("waterfall", "fig9_corner", "corner_plot:draw", {"fit": period_radius_fits(["I"])})
figure(
    "waterfall",
    "figS1_predictive",
    "occurrence:predictive_counts",
    {"counts": rules.predictive_counts.output},
    recipes=RECIPES,
)
table("waterfall", "table1_parameters", "common:by_model", PARAMETERS, models=MAIN_MODELS)
table("waterfall", "table2_elpd", "waterfall:elpd", SCORES)
table(
    "waterfall", "table4_convergence", "waterfall:convergence", {"fits": period_radius_fits(MODELS)}
)

if PLAN.mode != "survey":
    SURVEY_CUTS.append(f"{DATA}/cuts/tepcat.csv")
    figure(
        "waterfall",
        "fig1_interiors",
        "mass_radius:curves",
        {
            "steam": rules.steam.output,
            "rock": source("zeng2019_earthlike.txt"),
            "condensed": [source(f"zeng2019_water50_{teq}K.txt") for teq in (300, 500, 700, 1000)],
        },
    )
    figure(
        "waterfall",
        "fig2_scatter",
        "model_comparison:likelihood_scatter",
        {"scatter": rules.likelihood_scatter.output},
    )
    figure("waterfall", "fig7_mass_radius", "mass_radius:population", MAP | CLASSED)
    figure("waterfall", "fig8_mass_function", "mass_radius:mass_function", BANDS | CLASSED)
    table("waterfall", "table1b_corrected", "common:by_model", PARAMETERS, models=["I", *CORRECTED])
    table(
        "waterfall",
        "table3_bandwidth",
        "waterfall:with_elpd",
        PARAMETERS | SCORES,
        models=["I", *BANDWIDTHS],
    )
    table("waterfall", "table5_classes", "waterfall:classes", CLASSED)
table("waterfall", "table6_cuts", "common:cut_counts", {"cuts": SURVEY_CUTS})
