# The fast likelihoods and fits against the papers' literal recipes, in one run.


rule benchmarks:
    input:
        **POPULATION,
        planets=per_sample("planets", [FIRST_SAMPLE]),
        interiors=[interior(name) for name in ("rock", "water", "gas")],
    output:
        f"{ROOT}/benchmarks.csv",
    log:
        f"{LOGS}/benchmarks.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    params:
        step=step(
            "benchmarks.engines:measure",
            model=PERIOD_RADIUS["I"],
            density_models={
                name: density_model(CONFIG, name)
                for name in ("rock", "rwg_power", "h3")
                if name in MIXTURES + HIERARCHICAL
            },
            emcee_settings=CONFIG["emcee"],
            dynesty_settings=CONFIG["dynesty"],
            seed=SEED,
        ),
    script:
        "../../scripts/compute.py"
