# One job for each fit.

from smallworlds.pipeline.planning import plan_of
from smallworlds.pipeline.resources import memory_mb, minutes

plan = plan_of(config)


rule period_radius_fit:
    input:
        unpack(lambda w: plan.survey_inputs(w.model)),
    output:
        f"{plan.waterfall}/fits/{{model}}.nc",
    log:
        f"{plan.root}/logs/fit/{{model}}.log",
    benchmark:
        f"{plan.root}/logs/benchmarks/fit/{{model}}.tsv"
    priority: 2
    conda:
        "../../envs/smallworlds.yaml"
    threads: 1
    resources:
        mem_mb=memory_mb("period_radius_fit"),
        runtime=minutes("period_radius_fit"),
    params:
        step=lambda w: plan.step(
            "inference.survey_fit:fit_survey",
            "fit",
            name=w.model,
            model=plan.survey_model(w.model),
            sampler=plan.config.emcee,
            seed=plan.config.seed,
        ),
    script:
        "../../scripts/fit.py"


rule density_fit:
    input:
        planets=f"{plan.root}/data/samples/{{sample}}.csv",
        interiors=lambda w: plan.interiors_of([w.model]),
    output:
        f"{plan.stellar_type}/fits/{{sample}}-{{model}}.nc",
    log:
        f"{plan.root}/logs/fit/{{sample}}-{{model}}.log",
    benchmark:
        f"{plan.root}/logs/benchmarks/fit/{{sample}}-{{model}}.tsv"
    priority: 1
    conda:
        "../../envs/smallworlds.yaml"
    threads: 1
    resources:
        mem_mb=memory_mb("density_fit"),
        runtime=minutes("density_fit"),
    params:
        step=lambda w: plan.step(
            "inference.density_fit:fit_sample",
            "fit",
            name=f"{w.sample}-{w.model}",
            model=plan.density_model(w.model),
            max_radius_re=plan.max_radius_re(w.sample),
            sampler=plan.config.dynesty,
            seed=plan.config.seed,
        ),
    script:
        "../../scripts/fit.py"


rule joint_fit:
    input:
        unpack(lambda w: plan.joint_inputs(w.case)),
    output:
        f"{plan.root}/joint/fits/{{case}}.nc",
    log:
        f"{plan.root}/logs/fit/joint-{{case}}.log",
    benchmark:
        f"{plan.root}/logs/benchmarks/fit/joint-{{case}}.tsv"
    priority: 4
    conda:
        "../../envs/smallworlds.yaml"
    threads: 1
    resources:
        mem_mb=memory_mb("period_radius_fit"),
        runtime=minutes("period_radius_fit"),
    params:
        step=lambda w: plan.step(
            "inference.joint_fit:fit_joint",
            "fit",
            name=w.case,
            model=plan.joint_model(w.case),
            sampler=plan.config.emcee,
            seed=plan.config.seed,
        ),
    script:
        "../../scripts/fit.py"


use rule joint_fit as joint_check_fit with:
    output:
        f"{plan.root}/checks/fits/joint/{{case}}.nc",


use rule period_radius_fit as check_fit with:
    output:
        f"{plan.root}/checks/fits/{{model}}.nc",


use rule density_fit as grid_fit with:
    input:
        planets=f"{plan.root}/data/samples/{{sample}}.csv",
        interiors=lambda w: plan.interiors_of([w.model], **{w.composition: w.grid}),
    output:
        f"{plan.root}/checks/fits/{{composition}}-{{grid}}/{{sample}}-{{model}}.nc",
    log:
        f"{plan.root}/logs/fit/{{sample}}-{{model}}-{{composition}}-{{grid}}.log",
    benchmark:
        f"{plan.root}/logs/benchmarks/fit/{{sample}}-{{model}}-{{composition}}-{{grid}}.tsv"
