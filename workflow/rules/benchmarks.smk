# The fast likelihoods and fits against the papers' literal recipes, in one run.

from smallworlds.pipeline.planning import plan_of

plan = plan_of(config)


rule benchmarks:
    input:
        survey=plan.survey_of(plan.roles.reference),
        steam=f"{plan.root}/data/steam/water.npz",
        planets=plan.sample_files(plan.samples)[:1],
        interiors=[plan.interior(name) for name in plan.config.interiors],
    output:
        f"{plan.root}/benchmarks.csv",
    log:
        f"{plan.root}/logs/benchmarks.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    threads: 1
    params:
        step=plan.step(
            "benchmarks.engines:measure",
            model=plan.survey_model(plan.roles.reference),
            rocky=plan.density_model(plan.rocky_model),
            mixtures=[model.trimmed() for model in plan.config.stellar_type.all_models.values()],
            emcee_settings=plan.config.emcee,
            dynesty_settings=plan.config.dynesty,
            seed=plan.config.seed,
        ),
    script:
        "../../scripts/compute.py"
