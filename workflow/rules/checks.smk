# Independent checks: injection and recovery, wider models, another survey, other choices.

from smallworlds.pipeline.planning import plan_of
from smallworlds.pipeline.products.checks import batches, grid_fits, water_mass_models
from smallworlds.pipeline.resources import memory_mb, minutes
from smallworlds.pipeline.settings import SampleSpec
from smallworlds.population.specs import core_models

plan = plan_of(config)
quoted_models = core_models(plan.hierarchical_models, plan.hierarchical_models)
cuts_by_host = {
    hosts: plan.config.cuts_of(SampleSpec(catalog="dace", hosts=hosts)) for hosts in ("FGK", "M")
}


rule period_radius_recovery:
    input:
        unpack(lambda w: plan.survey_inputs(w.model)),
    output:
        f"{plan.root}/checks/trials/period_radius/{{model}}-{{truth}}-{{batch}}.csv",
    log:
        f"{plan.root}/logs/recovery/{{model}}-{{truth}}-{{batch}}.log",
    benchmark:
        f"{plan.root}/logs/benchmarks/recovery/{{model}}-{{truth}}-{{batch}}.tsv"
    conda:
        "../../envs/smallworlds.yaml"
    threads: 1
    resources:
        mem_mb=memory_mb("recovery"),
        runtime=minutes("recovery"),
    params:
        step=lambda w: plan.step(
            "papers.checks.period_radius_recovery:recover",
            "fit",
            simulated=True,
            model=plan.survey_model(w.model),
            truth=plan.config.checks.period_radius_truth if w.truth == "fixed" else None,
            datasets=batches(plan)[int(w.batch)],
            sampler=plan.config.emcee,
            seed=plan.config.seed,
        ),
    script:
        "../../scripts/fit.py"


rule density_recovery:
    input:
        planets=f"{plan.root}/data/samples/{{sample}}.csv",
        interiors=lambda w: plan.interiors_of(plan.core_models_of(w.sample)),
    output:
        f"{plan.root}/checks/trials/density/{{sample}}-{{case}}.csv",
    log:
        f"{plan.root}/logs/recovery/like-{{sample}}-{{case}}.log",
    benchmark:
        f"{plan.root}/logs/benchmarks/recovery/like-{{sample}}-{{case}}.tsv"
    priority: 1
    conda:
        "../../envs/smallworlds.yaml"
    threads: 1
    resources:
        mem_mb=memory_mb("recovery"),
        runtime=minutes("recovery"),
    params:
        step=lambda w: plan.step(
            "papers.checks.density_recovery:recover",
            simulated=True,
            case=f"{plan.labels[w.sample]}, {w.case.replace('_', ' ')}",
            cuts=plan.config.cuts_of(plan.samples[w.sample]),
            rocky=plan.density_model(plan.rocky_model),
            models=[plan.density_model(name) for name in plan.core_models_of(w.sample)],
            truth=plan.config.checks.density_cases[w.case],
            datasets=plan.config.checks.density_datasets,
            resamples=plan.config.stellar_type.resamples,
            sampler=plan.config.dynesty,
            seed=plan.config.seed,
        ),
    script:
        "../../scripts/compute.py"


rule check_occurrence:
    input:
        fit=lambda w: plan.survey_fits([w.model]),
    output:
        f"{plan.root}/checks/summaries/occurrence/{{model}}.csv",
    log:
        f"{plan.root}/logs/occurrence/{{model}}.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step("papers.waterfall.occurrence:bands"),
    script:
        "../../scripts/compute.py"


rule check_parameters:
    input:
        fits=plan.survey_fits([*plan.roles.recipes, *plan.check_models]),
    output:
        f"{plan.root}/checks/summaries/parameters.csv",
    log:
        f"{plan.root}/logs/check_parameters.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step("papers.checks.hydrogen_share:with_shares"),
    script:
        "../../scripts/compute.py"


rule check_elpd:
    input:
        fits=plan.survey_fits([*plan.roles.recipes, *plan.check_models]),
    output:
        f"{plan.root}/checks/summaries/elpd.csv",
    log:
        f"{plan.root}/logs/check_elpd.log",
    benchmark:
        f"{plan.root}/logs/benchmarks/check_elpd.tsv"
    conda:
        "../../envs/smallworlds.yaml"
    threads: 1
    resources:
        mem_mb=memory_mb("summary"),
        runtime=minutes("summary"),
    params:
        step=plan.step("papers.waterfall.elpd:compare"),
    script:
        "../../scripts/compute.py"


rule radius_cut:
    input:
        catalog=f"{plan.root}/data/catalogs/dace.csv",
        interiors=plan.interiors_of(quoted_models),
    output:
        f"{plan.root}/checks/summaries/radius_cut.csv",
    log:
        f"{plan.root}/logs/radius_cut.log",
    benchmark:
        f"{plan.root}/logs/benchmarks/radius_cut.tsv"
    conda:
        "../../envs/smallworlds.yaml"
    threads: 1
    resources:
        mem_mb=memory_mb("summary"),
        runtime=minutes("summary"),
    params:
        step=plan.step(
            "papers.checks.radius_cut:scan",
            model=plan.density_model(plan.rocky_model),
            core_models=[plan.density_model(name) for name in quoted_models],
            sampler=plan.config.dynesty,
            cuts=cuts_by_host,
            radii_re=plan.config.checks.radius_cuts_re,
            resamples=plan.config.stellar_type.resamples,
            permutations=plan.config.stellar_type.permutations,
            seed=plan.config.seed,
        ),
    script:
        "../../scripts/compute.py"


rule grid_choice:
    input:
        fits=list(grid_fits(plan).values()),
    output:
        f"{plan.root}/checks/summaries/grid_choice.csv",
    log:
        f"{plan.root}/logs/grid_choice.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step("papers.checks.grid_choice:weights", cases=list(grid_fits(plan))),
    script:
        "../../scripts/compute.py"


rule choices:
    input:
        catalog=f"{plan.root}/data/catalogs/dace.csv",
        interiors=plan.interiors_of(quoted_models),
        classed=f"{plan.waterfall}/summaries/classes.csv",
        found=f"{plan.waterfall}/summaries/mass_radius.npz",
        fits=plan.survey_fits(water_mass_models(plan)),
    output:
        f"{plan.root}/checks/summaries/choices.csv",
    log:
        f"{plan.root}/logs/choices.log",
    benchmark:
        f"{plan.root}/logs/benchmarks/choices.tsv"
    conda:
        "../../envs/smallworlds.yaml"
    threads: 1
    resources:
        mem_mb=memory_mb("summary"),
        runtime=minutes("summary"),
    params:
        step=plan.step(
            "papers.checks.choices:vary",
            cuts=cuts_by_host,
            rocky=plan.density_model(plan.rocky_model),
            core_models=[plan.density_model(name) for name in quoted_models],
            widest_sigma_dex=plan.config.checks.widest_sigma_dex,
            valley=plan.config.checks.valley_cut,
            sampler=plan.config.dynesty,
            seed=plan.config.seed,
        ),
    script:
        "../../scripts/compute.py"
