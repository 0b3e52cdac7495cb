# Tidy catalogues, samples, surveys and interior grids.

from smallworlds.pipeline.locations import LUQUE_FILES, STEAM_FILES
from smallworlds.pipeline.planning import plan_of

plan = plan_of(config)


rule catalog:
    input:
        file=lambda w: plan.catalog_source(w.catalog),
        editions=[f"{plan.root}/editions.csv"] if plan.catalog_date else [],
    output:
        f"{plan.root}/data/catalogs/{{catalog}}.csv",
    log:
        f"{plan.root}/logs/catalog/{{catalog}}.log",
    wildcard_constraints:
        catalog="|".join(plan.catalog_files),
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=lambda w: plan.step(
            "data.catalogs.steps:tidy",
            watch=[plan.catalog_files[w.catalog]],
            naming=plan.naming(w.catalog),
            numeric=plan.columns_cut_on(w.catalog),
            warn=plan.mode != "planets",  # there the plan has already told what was skipped
        ),
    script:
        "../../scripts/compute.py"


rule luque:
    input:
        **{key: plan.source(name) for key, name in LUQUE_FILES.items()},
    output:
        f"{plan.root}/data/catalogs/luque.csv",
    log:
        f"{plan.root}/logs/luque.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step("data.catalogs.luque:read_luque"),
    script:
        "../../scripts/compute.py"


rule interior:
    input:
        files=lambda w: [plan.source(name) for name in plan.grid_files(w.composition, w.grid)],
        rock=lambda w: [] if w.composition == "rock" else [plan.interior("rock")],
    output:
        f"{plan.root}/data/interiors/{{grid}}/{{composition}}.npz",
        f"{plan.root}/data/interiors/{{grid}}/{{composition}}.csv",
    log:
        f"{plan.root}/logs/interior/{{composition}}-{{grid}}.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=lambda w: plan.step(
            "interiors.build:build",
            watch=plan.grid_files(w.composition, w.grid),
            settings=plan.config.interior(w.composition, w.grid),
        ),
    script:
        "../../scripts/compute.py"


rule steam:
    input:
        **{key: plan.source(name) for key, name in STEAM_FILES.items()},
    output:
        f"{plan.root}/data/steam/water.npz",
    log:
        f"{plan.root}/logs/steam.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step("interiors.steam:build_steam"),
    script:
        "../../scripts/compute.py"


rule sample:
    input:
        catalog=lambda w: f"{plan.root}/data/catalogs/{plan.samples[w.sample].catalog}.csv",
        rock=plan.interior("rock"),
    output:
        f"{plan.root}/data/samples/{{sample}}.csv",
        f"{plan.root}/data/rejected/{{sample}}.csv",
        f"{plan.root}/data/cuts/{{sample}}.csv",
    log:
        f"{plan.root}/logs/sample/{{sample}}.log",
    wildcard_constraints:
        sample="|".join(plan.samples),
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=lambda w: plan.step(
            "interiors.densities:build_sample",
            name=w.sample,
            cuts=plan.config.cuts_of(plan.samples[w.sample]),
            min_planets=plan.config.stellar_type.min_planets,
        ),
    script:
        "../../scripts/compute.py"


rule tepcat:
    input:
        catalog=f"{plan.root}/data/catalogs/tepcat.csv",
    output:
        f"{plan.root}/data/comparison/tepcat.csv",
        f"{plan.root}/data/comparison/rejected/tepcat.csv",
        f"{plan.root}/data/comparison/cuts/tepcat.csv",
    log:
        f"{plan.root}/logs/tepcat.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step("data.catalogs.steps:cut", cuts=plan.config.waterfall.tepcat_cuts),
    script:
        "../../scripts/compute.py"


rule cks:
    input:
        planets=plan.source("cks_planets.csv"),
        stars=plan.source("cks_stars.csv"),
        weights=plan.source("cks_weights.csv"),
    output:
        f"{plan.root}/data/surveys/cks.npz",
        f"{plan.root}/data/surveys/cuts/cks.csv",
        f"{plan.root}/data/surveys/cks.csv",
    log:
        f"{plan.root}/logs/cks.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step("data.surveys.cks:build_cks", settings=plan.config.survey("cks")),
    script:
        "../../scripts/compute.py"


rule dr25:
    input:
        planets=plan.source("dr25_planets.csv"),
        stars=plan.source("dr25_stars.csv"),
    output:
        f"{plan.root}/data/surveys/dr25.npz",
        f"{plan.root}/data/surveys/cuts/dr25.csv",
        f"{plan.root}/data/surveys/dr25.csv",
        f"{plan.root}/data/surveys/rejected/dr25.csv",
    log:
        f"{plan.root}/logs/dr25.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step(
            "data.surveys.tabulated:build_tabulated", settings=plan.config.survey("dr25")
        ),
    script:
        "../../scripts/compute.py"


if plan.config.survey_planets:

    rule own_survey:
        input:
            planets=plan.config.survey_planets,
            stars=plan.config.survey_stars or [],
            completeness=plan.config.survey_completeness or [],
        output:
            f"{plan.root}/data/surveys/own.npz",
            f"{plan.root}/data/surveys/cuts/own.csv",
            f"{plan.root}/sample.csv",
            f"{plan.root}/rejected.csv",
        log:
            f"{plan.root}/logs/own_survey.log",
        localrule: True
        conda:
            "../../envs/smallworlds.yaml"
        params:
            step=plan.step(
                "data.surveys.tabulated:build_tabulated",
                watch=[
                    plan.config.survey_planets,
                    plan.config.survey_stars,
                    plan.config.survey_completeness,
                ],
                settings=plan.config.survey("own"),
                namings=plan.config.survey_namings,
            ),
        script:
            "../../scripts/compute.py"


if plan.mode == "planets":

    rule own_planets:
        input:
            file=plan.catalog_source("own"),
            interiors=plan.interiors_of(plan.hierarchical_models),
        output:
            f"{plan.root}/sample.csv",
            f"{plan.root}/rejected.csv",
            f"{plan.root}/notes.txt",
        log:
            f"{plan.root}/logs/own_planets.log",
        localrule: True
        conda:
            "../../envs/smallworlds.yaml"
        params:
            step=plan.step(
                "interiors.densities:describe_own",
                watch=[plan.catalog_files["own"]],
                naming=plan.naming("own"),
                cuts=plan.config.cuts,
                notes=plan.notes,
            ),
        script:
            "../../scripts/compute.py"


if plan.mode == "papers":
    # A user's own copy, or else the outcome of fetching the pinned one. The demo has neither.
    library = {"fetched": f"{plan.root}/data/comparison/genesis_library.json"}
    if plan.config.genesis or plan.simulated:
        library = {"library": plan.config.genesis or []}

    rule genesis:
        input:
            **library,
        output:
            f"{plan.root}/data/comparison/genesis.csv",
            f"{plan.root}/data/comparison/genesis.txt",
        log:
            f"{plan.root}/logs/genesis.log",
        localrule: True
        conda:
            "../../envs/smallworlds.yaml"
        params:
            step=plan.step(
                "data.catalogs.genesis:read_genesis",
                watch=[plan.config.genesis],
                sets=plan.config.waterfall.genesis_sets,
                snowline_au=plan.config.waterfall.snowline_au,
            ),
        script:
            "../../scripts/compute.py"
