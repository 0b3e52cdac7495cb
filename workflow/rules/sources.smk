# Pinned downloads, today's catalogues, and the demo's simulated inputs.


rule download:
    """Runs on the submitting host. The checksum, not our code, decides when it reruns."""
    output:
        "resources/downloads/{file}",
    log:
        f"{LOGS}/download/{{file}}.log",
    localrule: True
    conda:
        ENVIRONMENT
    # One at a time over a network, so that a machine without one fails once.
    threads: 1 if CONFIG["mirror"] else 1000
    params:
        step=lambda w: step(
            "data.sources.download:fetch_pinned",
            "fetch",
            url=MANIFEST[w.file]["url"],
            checksum=MANIFEST[w.file]["sha256"],
        )
        | {"code": None},
    script:
        "../../scripts/fetch.py"


# A past edition cannot be fetched again, so no rule may own it: a rerun would delete it.
if PLAN.catalog_date and CONFIG["catalogs"] == "current":

    rule download_current:
        output:
            f"{CURRENT}/{{file}}",
        log:
            f"{LOGS}/current/{{file}}.log",
        localrule: True
        conda:
            ENVIRONMENT
        params:
            step=lambda w: step(
                "data.sources.current:fetch_current", "fetch", url=CONFIG["current_urls"][w.file]
            )
            | {"code": None},
        script:
            "../../scripts/fetch.py"


if PLAN.catalog_date:

    rule editions:
        input:
            catalogs=[f"{CURRENT}/{name}" for name in CONFIG["current_urls"]],
        output:
            f"{ROOT}/editions.csv",
        log:
            f"{LOGS}/editions.log",
        localrule: True
        conda:
            ENVIRONMENT
        params:
            step=step("data.sources.current:verify_editions"),
        script:
            "../../scripts/compute.py"

    rule changes:
        input:
            pinned=[source(name) for name in CONFIG["current_urls"]],
            current=rules.editions.input.catalogs,
        output:
            f"{ROOT}/changes.csv",
        log:
            f"{LOGS}/changes.log",
        localrule: True
        conda:
            ENVIRONMENT
        params:
            step=step("data.catalogs.steps:changes"),
        script:
            "../../scripts/compute.py"

    EXTRAS["stellar_type"] += rules.changes.output


if SIMULATED:

    rule simulate:
        output:
            f"{ROOT}/inputs/SIMULATED_truth.csv",
            [source(name) for name in SIMULATED_FILES],
        log:
            f"{LOGS}/simulate.log",
        localrule: True
        conda:
            ENVIRONMENT
        params:
            step=step(
                "pipeline.demo.inputs:simulate",
                files=SIMULATED_FILES,
                truth=CONFIG["simulation"],
                model=PERIOD_RADIUS["I"] | {"priors": dict.fromkeys(PERIOD_RADIUS["I"]["priors"])},
                surveys=CONFIG["surveys"],
                limits=DENSITY["compositions"]["rock"]["fraction"],
                hosts={name: kind for name, kind in HOSTS.items() if kind},
                seed=SEED,
            ),
        script:
            "../../scripts/compute.py"
