# Pinned downloads, today's catalogues, and the demo's simulated inputs.

from smallworlds.pipeline.config import load_config
from smallworlds.pipeline.planning import plan_of

plan = plan_of(config)


rule download:
    """Runs on the submitting host. The checksum, not our code, decides when it reruns."""
    output:
        "resources/downloads/{file}",
    log:
        f"{plan.root}/logs/download/{{file}}.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    # One at a time over a network, so that a machine without one fails once.
    threads: 1 if plan.config.mirror else 1000
    params:
        step=lambda w: plan.step(
            "data.sources.download:fetch_pinned",
            "fetch",
            url=plan.manifest[w.file]["url"],
            checksum=plan.manifest[w.file]["sha256"],
        ),
    script:
        "../../scripts/fetch.py"


rule fetch_genesis:
    """Succeeds even without the library, and records why it could not be had."""
    output:
        f"{plan.root}/data/comparison/genesis_library.json",
    log:
        f"{plan.root}/logs/fetch_genesis.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step(
            "data.sources.genesis:fetch_genesis",
            "fetch",
            kept_at="resources/downloads/genesis_all.hdf5",
            **plan.config.genesis_source.plain(),
        ),
    script:
        "../../scripts/fetch.py"


# A past edition cannot be fetched again, so no rule may own it: a rerun would delete it.
if plan.catalog_date and plan.config.catalogs == "current":

    rule download_current:
        input:
            pinned=lambda w: ancient(plan.source(w.file)),
        output:
            f"resources/current/{plan.catalog_date}/{{file}}",
        log:
            f"{plan.root}/logs/current/{{file}}.log",
        localrule: True
        conda:
            "../../envs/smallworlds.yaml"
        params:
            step=lambda w: plan.step(
                "data.sources.current:fetch_current", "fetch", url=plan.config.current_urls[w.file]
            ),
        script:
            "../../scripts/fetch.py"


if plan.catalog_date:

    rule editions:
        input:
            catalogs=[
                f"resources/current/{plan.catalog_date}/{name}"
                for name in plan.config.current_urls
            ],
        output:
            f"{plan.root}/editions.csv",
        log:
            f"{plan.root}/logs/editions.log",
        localrule: True
        conda:
            "../../envs/smallworlds.yaml"
        params:
            step=plan.step("data.sources.current:verify_editions"),
        script:
            "../../scripts/compute.py"

    rule changes:
        input:
            pinned=[plan.source(name) for name in plan.config.current_urls],
            current=rules.editions.input.catalogs,
        output:
            f"{plan.root}/changes.csv",
        log:
            f"{plan.root}/logs/changes.log",
        localrule: True
        conda:
            "../../envs/smallworlds.yaml"
        params:
            step=plan.step("data.catalogs.steps:changes"),
        script:
            "../../scripts/compute.py"


if plan.simulated:

    rule simulate:
        output:
            f"{plan.root}/inputs/SIMULATED_truth.csv",
            [plan.source(name) for name in plan.input_names],
        log:
            f"{plan.root}/logs/simulate.log",
        localrule: True
        conda:
            "../../envs/smallworlds.yaml"
        params:
            step=plan.step(
                "pipeline.demo.inputs:simulate",
                files=plan.input_names,
                truth=plan.config.simulation,
                model=load_config({}).waterfall.models["I"].trimmed(),
                surveys={name: plan.config.survey(name) for name in ("cks", "dr25")},
                limits=plan.density_model(plan.rocky_model).ranges["rock"].fraction,
                hosts={k: s.host_type for k, s in plan.samples.items() if s.host_type},
                seed=plan.config.seed,
            ),
        script:
            "../../scripts/compute.py"
