# The joint analysis: what its figures and tables need from its fits, and its checks.
from smallworlds.pipeline.planning import plan_of
from smallworlds.pipeline.resources import memory_mb, minutes

plan = plan_of(config)
rivals = {"full": "steam_only"}
rivals |= {case: f"{case}-steam_only" for case in plan.joint_check_models if "-" not in case}
full = plan.joint_model("full")
grids = {name: plan.config.interior(name, full.grids.get(name)) for name in full.compositions}
sources = [
    name for name in plan.manifest if name.startswith(full.survey) and "histogram" not in name
]
sources += [
    plan.catalog_files.get(full.catalog),
    *(file for grid in grids.values() for file in plan.config.files_of(grid)),
]


rule joint_sample:
    input:
        catalog=plan.joint_inputs("full")["catalog"],
    output:
        [f"{plan.root}/joint/{name}.csv" for name in ("sample", "rejected", "cuts")],
    log:
        f"{plan.root}/logs/joint_sample.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step("likelihoods.joint:weighed_planets", model=plan.joint_model("full")),
    script:
        "../../scripts/compute.py"


rule joint_summary:
    input:
        fits=plan.joint_fits(plan.joint_models),
    output:
        f"{plan.root}/joint/summaries/headlines.csv",
        f"{plan.root}/joint/summaries/parameters.csv",
        f"{plan.root}/joint/summaries/comparison.csv",
        f"{plan.root}/joint/summaries/occurrence.csv",
        f"{plan.root}/joint/summaries/bands.csv",
        f"{plan.root}/joint/summaries/population.csv",
        f"{plan.root}/joint/summaries/verdict.txt",
    log:
        f"{plan.root}/logs/joint_summary.log",
    benchmark:
        f"{plan.root}/logs/benchmarks/joint_summary.tsv"
    conda:
        "../../envs/smallworlds.yaml"
    threads: 1
    resources:
        mem_mb=memory_mb("summary"),
        runtime=minutes("summary"),
    params:
        step=plan.step("papers.joint.summaries:summarise"),
    script:
        "../../scripts/compute.py"


rule reference:
    input:
        fit=plan.joint_fits(["full"]),
    output:
        f"{plan.root}/joint/reference_population.json",
    log:
        f"{plan.root}/logs/reference.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step(
            "inference.planet.thinning:write_reference",
            interiors=grids,
            inputs={
                name: plan.manifest[name]["sha256"] for name in sources if name in plan.manifest
            },
        ),
    script:
        "../../scripts/compute.py"


rule joint_predictive:
    input:
        fit=plan.joint_fits(["full"]),
    output:
        f"{plan.root}/checks/summaries/joint_counts.csv",
        f"{plan.root}/checks/summaries/joint_masses.csv",
    log:
        f"{plan.root}/logs/joint_predictive.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step("papers.checks.joint_choices:predictive"),
    script:
        "../../scripts/compute.py"


rule joint_choices:
    input:
        fits=plan.joint_fits([*rivals, *rivals.values()]),
    output:
        f"{plan.root}/checks/summaries/joint_choices.csv",
    log:
        f"{plan.root}/logs/joint_choices.log",
    benchmark:
        f"{plan.root}/logs/benchmarks/joint_choices.tsv"
    conda:
        "../../envs/smallworlds.yaml"
    threads: 1
    resources:
        mem_mb=memory_mb("recovery"),
        runtime=minutes("recovery"),
    params:
        step=plan.step("papers.checks.joint_choices:vary", rivals=rivals),
    script:
        "../../scripts/compute.py"


rule joint_recovery:
    input:
        **plan.joint_inputs("full"),
    output:
        f"{plan.root}/checks/trials/joint/{{truth}}-{{dataset}}.csv",
    log:
        f"{plan.root}/logs/recovery/joint-{{truth}}-{{dataset}}.log",
    benchmark:
        f"{plan.root}/logs/benchmarks/recovery/joint-{{truth}}-{{dataset}}.tsv"
    conda:
        "../../envs/smallworlds.yaml"
    threads: 1
    resources:
        mem_mb=memory_mb("recovery"),
        runtime=minutes("recovery"),
    params:
        step=lambda w: plan.step(
            "papers.checks.joint_recovery:recover",
            simulated=True,
            models={name: plan.joint_model(name) for name in ("full", "steam_only")},
            case=w.truth,
            truth=plan.config.joint.truths[w.truth],
            dataset=int(w.dataset),
            sampler=plan.config.emcee,
            seed=plan.config.seed,
        ),
    script:
        "../../scripts/compute.py"
