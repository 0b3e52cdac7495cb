# The density fits, and the stellar-type paper's figures and tables.

FIRST_SAMPLE = next(iter(SAMPLES))
COMPARED = [FGK_SAMPLE, *M_SAMPLES] if FGK_SAMPLE and M_SAMPLES else []


rule density_fit:
    input:
        planets=f"{DATA}/samples/{{sample}}.csv",
        interiors=lambda w: interiors_of([w.model]),
    output:
        f"{STELLAR}/fits/{{sample}}-{{model}}.nc",
    log:
        f"{LOGS}/fit/{{sample}}-{{model}}.log",
    benchmark:
        f"{LOGS}/benchmarks/fit/{{sample}}-{{model}}.tsv"
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_mb("density_fit"),
        runtime=minutes("density_fit"),
    params:
        step=density_fit_step,
    script:
        "../../scripts/fit.py"


rule density_summary:
    input:
        fits=lambda w: density_fits(w.sample, models_of(w.sample)),
        planets=f"{DATA}/samples/{{sample}}.csv",
        interiors=lambda w: interiors_of(models_of(w.sample)),
    output:
        f"{STELLAR}/summaries/mixtures/{{sample}}.csv",
        f"{STELLAR}/summaries/curves/{{sample}}.csv",
    log:
        f"{LOGS}/density_summary/{{sample}}.log",
    benchmark:
        f"{LOGS}/benchmarks/density_summary/{{sample}}.tsv"
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_mb("summary"),
        runtime=minutes("summary"),
    params:
        step=step(
            "papers.stellar_type.density_fits:summarise",
            predictive_draws=DENSITY["predictive_draws"],
            resamples=DENSITY["resamples"],
            seed=SEED,
        ),
    script:
        "../../scripts/compute.py"


rule hierarchical_summary:
    input:
        fits=lambda w: density_fits(w.sample, HIERARCHICAL),
        planets=f"{DATA}/samples/{{sample}}.csv",
        interiors=interiors_of(HIERARCHICAL),
    output:
        f"{STELLAR}/summaries/hierarchical/{{sample}}.csv",
        f"{STELLAR}/summaries/classes/{{sample}}.csv",
    log:
        f"{LOGS}/hierarchical_summary/{{sample}}.log",
    benchmark:
        f"{LOGS}/benchmarks/hierarchical_summary/{{sample}}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_mb("summary"),
        runtime=minutes("summary"),
    params:
        step=step("papers.stellar_type.hierarchical_fits:summarise"),
    script:
        "../../scripts/compute.py"


rule host_types:
    input:
        summaries=per_sample("mixtures", COMPARED),
        samples=per_sample("planets", COMPARED),
        rock=interior("rock"),
    output:
        f"{STELLAR}/summaries/host_types.csv",
    log:
        f"{LOGS}/host_types.log",
    benchmark:
        f"{LOGS}/benchmarks/host_types.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_mb("summary"),
        runtime=minutes("summary"),
    params:
        step=step(
            "papers.stellar_type.host_types:compare",
            reference=FGK_SAMPLE,
            model=density_model(CONFIG, "rock"),
            permutations=DENSITY["permutations"],
            seed=SEED,
        ),
    script:
        "../../scripts/compute.py"


rule narrow_volatiles:
    input:
        planets=per_sample("planets", [FIRST_SAMPLE]),
        interiors=[interior("water"), interior("gas")],
    output:
        f"{STELLAR}/summaries/narrow_volatiles.csv",
    log:
        f"{LOGS}/narrow_volatiles.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        step=step("papers.stellar_type.narrow_volatiles:spread", seed=SEED),
    script:
        "../../scripts/compute.py"


rule cvm_scatter:
    input:
        fit=density_fits(FGK_SAMPLE or FIRST_SAMPLE, ["rock"]),
        planets=per_sample("planets", [FGK_SAMPLE or FIRST_SAMPLE]),
        rock=interior("rock"),
    output:
        f"{STELLAR}/summaries/cvm_scatter.csv",
    log:
        f"{LOGS}/cvm_scatter.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        step=step("papers.stellar_type.cvm_scatter:scatter", seed=SEED),
    script:
        "../../scripts/compute.py"


FITTED = list(dict.fromkeys(model for sample in SAMPLES for model in models_of(sample)))
MIXED = [sample for sample in SAMPLES if set(models_of(sample)) - {"rock"}]
INTERIORS = {"interiors": interiors_of(FITTED + HIERARCHICAL)}
SUMMARIES = {"summaries": per_sample("mixtures")}
EVIDENCES = {"summaries": per_sample("hierarchical", DENSITY["hierarchical_samples"])}
CLASSES = per_sample("classes", DENSITY["hierarchical_samples"])

# Each figure of fitted CDFs: its name, samples and models.
if PLAN.mode == "planets":
    CDFS = [("fig3_rocky_fit", list(SAMPLES), ["rock"])]
    SAMPLE_TABLES = {"table4_sample": "all"}
else:
    CDFS = [
        (
            f"fig{number}_rocky_{name}",
            [s for s in (name, f"{name}_no_trappist") if s in SAMPLES],
            ["rock"],
        )
        for number, name in enumerate(["dace_fgk", "dace_m", "luque"], 3)
        if name in SAMPLES
    ]
    SAMPLE_TABLES = {
        "table4_luque": "luque",
        "table5_dace_m": "dace_m",
        "table6_dace_fgk": "dace_fgk",
    }
    figure(
        "stellar_type",
        "fig1_interpolation",
        "compositions:interpolation_errors",
        {"errors": interior_errors()},
    )
    figure(
        "stellar_type",
        "figS3_narrow_volatiles",
        "densities:narrow_volatiles",
        {"spread": rules.narrow_volatiles.output},
    )
    table(
        "stellar_type",
        "tableS5_interpolation",
        "stellar_type:interpolation",
        {"errors": interior_errors()},
    )
CDFS += [
    (f"figS{number}_mixtures_{name}", [name], [m for m in models_of(name) if m != "rock"])
    for number, name in enumerate(MIXED, 4)
]

figure(
    "stellar_type",
    "fig2_samples",
    "densities:sample_cdfs",
    {"samples": per_sample("planets")},
    labels=LABELS,
)
for name, samples, models in CDFS:
    figure(
        "stellar_type",
        name,
        "densities:fitted_cdfs",
        {
            "samples": per_sample("planets", samples),
            "curves": per_sample("curves", samples),
            "summaries": per_sample("mixtures", samples),
        },
        caption="rocky" if models == ["rock"] else "mixtures",
        labels={sample: LABELS[sample] for sample in samples},
        models=models,
    )
table(
    "stellar_type",
    "table1_priors",
    "stellar_type:priors",
    INTERIORS,
    models={name: density_model(CONFIG, name) for name in FITTED + HIERARCHICAL},
)
table("stellar_type", "table2_rocky", "stellar_type:rocky_fits", SUMMARIES, labels=LABELS)
for name, sample in SAMPLE_TABLES.items():
    if sample in SAMPLES:
        table(
            "stellar_type",
            name,
            "stellar_type:sample",
            INTERIORS | {"planets": per_sample("planets", [sample])},
            caption="sample",
        )
table("stellar_type", "tableS2_hierarchical", "stellar_type:mixture_fits", EVIDENCES, labels=LABELS)
table(
    "stellar_type",
    "tableS4_cuts",
    "common:cut_counts",
    {"cuts": [f"{DATA}/cuts/{name}.csv" for name in SAMPLES]},
)
table(
    "stellar_type",
    "tableS6_coverage",
    "stellar_type:coverage",
    INTERIORS | {"samples": per_sample("planets")},
)
if COMPARED:
    table(
        "stellar_type", "tableS1_host_types", "common:readable", {"frame": rules.host_types.output}
    )
if MIXED:
    figure("stellar_type", "fig6_weights", "compositions:weights", SUMMARIES, labels=LABELS)
    table(
        "stellar_type",
        "table3_mixtures",
        "stellar_type:mixture_fits",
        SUMMARIES,
        labels=LABELS,
        skip="rock",
    )
if len(HIERARCHICAL) > 1:
    figure(
        "stellar_type",
        "figS1_classes",
        "compositions:classed_planets",
        INTERIORS | {"classes": CLASSES},
        labels=LABELS,
    )
    figure("stellar_type", "figS2_evidence", "compositions:evidences", EVIDENCES, labels=LABELS)
    table("stellar_type", "tableS3_classes", "stellar_type:classes", {"planets": CLASSES})
