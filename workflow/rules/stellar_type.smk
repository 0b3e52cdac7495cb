# What the stellar-type paper's figures and tables need from the density fits.

from smallworlds.pipeline.planning import plan_of
from smallworlds.pipeline.resources import memory_mb, minutes

plan = plan_of(config)


rule density_summary:
    input:
        fits=lambda w: plan.density_fits(w.sample, plan.models_of(w.sample)),
    output:
        f"{plan.stellar_type}/summaries/mixtures/{{sample}}.csv",
        f"{plan.stellar_type}/summaries/curves/{{sample}}.csv",
    log:
        f"{plan.root}/logs/density_summary/{{sample}}.log",
    benchmark:
        f"{plan.root}/logs/benchmarks/density_summary/{{sample}}.tsv"
    priority: 1
    conda:
        "../../envs/smallworlds.yaml"
    threads: 1
    resources:
        mem_mb=memory_mb("summary"),
        runtime=minutes("summary"),
    params:
        step=plan.step(
            "papers.stellar_type.density_fits:summarise",
            predictive_draws=plan.config.stellar_type.predictive_draws,
            resamples=plan.config.stellar_type.resamples,
            withhold=plan.mode == "planets",
            seed=plan.config.seed,
        ),
    script:
        "../../scripts/compute.py"


rule hierarchical_summary:
    input:
        fits=lambda w: plan.density_fits(w.sample, plan.hierarchical_of(w.sample)),
    output:
        f"{plan.stellar_type}/summaries/hierarchical/{{sample}}.csv",
        f"{plan.stellar_type}/summaries/quoted/{{sample}}.csv",
    log:
        f"{plan.root}/logs/hierarchical_summary/{{sample}}.log",
    benchmark:
        f"{plan.root}/logs/benchmarks/hierarchical_summary/{{sample}}.tsv"
    conda:
        "../../envs/smallworlds.yaml"
    threads: 1
    resources:
        mem_mb=memory_mb("summary"),
        runtime=minutes("summary"),
    params:
        step=lambda w: plan.step(
            "papers.stellar_type.hierarchical_fits:summarise",
            core_models=plan.core_models_of(w.sample),
        ),
    script:
        "../../scripts/compute.py"


rule classes:
    input:
        unpack(lambda w: plan.class_inputs(w.sample)),
    output:
        f"{plan.stellar_type}/summaries/classes/{{sample}}.csv",
    log:
        f"{plan.root}/logs/classes/{{sample}}.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=lambda w: plan.step(
            "pipeline.classes:classes",
            watch=[plan.catalog_files.get(plan.samples[w.sample].catalog), plan.config.reference],
            naming=plan.naming(plan.samples[w.sample].catalog),
            teff_k=plan.classed_hosts(w.sample),
        ),
    script:
        "../../scripts/compute.py"


if plan.compared_samples and plan.mode != "planets":

    rule host_types:
        input:
            quoted=plan.summaries("quoted", plan.compared_samples),
            summaries=plan.summaries("mixtures", plan.compared_samples),
            samples=plan.sample_files(plan.compared_samples),
            rock=plan.interior("rock"),
        output:
            f"{plan.stellar_type}/summaries/host_types.csv",
        log:
            f"{plan.root}/logs/host_types.log",
        benchmark:
            f"{plan.root}/logs/benchmarks/host_types.tsv"
        conda:
            "../../envs/smallworlds.yaml"
        threads: 1
        resources:
            mem_mb=memory_mb("summary"),
            runtime=minutes("summary"),
        params:
            step=plan.step(
                "papers.stellar_type.host_types:compare",
                reference=plan.compared_samples[0],
                model_name=plan.rocky_model,
                model=plan.density_model(plan.rocky_model),
                permutations=plan.config.stellar_type.permutations,
                seed=plan.config.seed,
            ),
        script:
            "../../scripts/compute.py"


rule narrow_volatiles:
    input:
        planets=plan.sample_files(plan.samples)[:1],
        interiors=[plan.interior("water"), plan.interior("gas")],
    output:
        f"{plan.stellar_type}/summaries/narrow_volatiles.csv",
    log:
        f"{plan.root}/logs/narrow_volatiles.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step("papers.stellar_type.narrow_volatiles:spread"),
    script:
        "../../scripts/compute.py"


rule cvm_scatter:
    input:
        fit=lambda w: plan.density_fits(
            [*plan.with_hosts("FGK"), *plan.samples][0], [plan.rocky_model]
        ),
    output:
        f"{plan.stellar_type}/summaries/cvm_scatter.csv",
    log:
        f"{plan.root}/logs/cvm_scatter.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step("papers.stellar_type.cvm_scatter:scatter", seed=plan.config.seed),
    script:
        "../../scripts/compute.py"


if plan.mode == "planets":

    rule comparison:
        input:
            unpack(
                lambda w: {
                    side: plan.density_fits(sample, plan.core_models_of(sample))
                    for side, sample in zip(("first", "second"), plan.comparisons[w.name].samples)
                }
            ),
            catalog=f"{plan.root}/data/catalogs/own.csv",
            classes=plan.summaries("classes", ["all"]),
        output:
            f"{plan.root}/summaries/comparisons/{{name}}.csv",
        log:
            f"{plan.root}/logs/comparison/{{name}}.log",
        benchmark:
            f"{plan.root}/logs/benchmarks/comparison/{{name}}.tsv"
        conda:
            "../../envs/smallworlds.yaml"
        threads: 1
        resources:
            mem_mb=memory_mb("summary"),
            runtime=minutes("summary"),
        params:
            step=lambda w: plan.step(
                "papers.stellar_type.sides:compare",
                split=plan.comparisons[w.name],
                resamples=plan.config.stellar_type.resamples,
                seed=plan.config.seed,
            ),
        script:
            "../../scripts/compute.py"

    rule own_results:
        input:
            quoted=plan.summaries("quoted", ["all"] * plan.fitted),
            comparisons=plan.summaries("comparisons", plan.comparisons),
        output:
            f"{plan.root}/results.csv",
        log:
            f"{plan.root}/logs/own_results.log",
        localrule: True
        conda:
            "../../envs/smallworlds.yaml"
        params:
            step=plan.step("papers.stellar_type.quoted:own_results"),
        script:
            "../../scripts/compute.py"

    rule own_host_types:
        input:
            comparison=plan.summaries("comparisons", ["hosts"]),
        output:
            f"{plan.stellar_type}/summaries/host_types.csv",
        log:
            f"{plan.root}/logs/host_types.log",
        localrule: True
        conda:
            "../../envs/smallworlds.yaml"
        params:
            step=plan.step("papers.stellar_type.sides:host_types"),
        script:
            "../../scripts/compute.py"
