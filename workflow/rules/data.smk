# Tidy catalogues, samples, surveys and interior grids.


rule catalog:
    input:
        unpack(catalog_file),
    output:
        f"{DATA}/catalogs/{{catalog}}.csv",
    log:
        f"{LOGS}/catalog/{{catalog}}.log",
    wildcard_constraints:
        catalog="|".join(CONFIG["catalog_files"]),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        step=lambda w: step(
            "data.catalogs.steps:tidy", watch=own_checksums([CONFIG["catalog_files"][w.catalog]])
        ),
    script:
        "../../scripts/compute.py"


rule luque:
    input:
        selection=source("luque_palle_27.csv"),
        details=source("luque_palle_stpm.csv"),
    output:
        f"{DATA}/catalogs/luque.csv",
    log:
        f"{LOGS}/luque.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        step=step("data.catalogs.luque:read_luque"),
    script:
        "../../scripts/compute.py"


rule interior:
    input:
        files=lambda w: [source(name) for name in grid_files(w)],
        rock=lambda w: [] if w.composition == "rock" else [interior("rock")],
    output:
        f"{DATA}/interiors/{{grid}}/{{composition}}.npz",
        f"{DATA}/interiors/{{grid}}/{{composition}}.csv",
    log:
        f"{LOGS}/interior/{{composition}}-{{grid}}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        step=lambda w: step(
            "interiors.build:build",
            watch=own_checksums(grid_files(w)),
            settings=CONFIG["interiors"][w.composition] | {"grid": w.grid},
        ),
    script:
        "../../scripts/compute.py"


rule steam:
    input:
        grid=source("aguichine2021_grid.dat"),
        fits=source("aguichine2021_fits.dat"),
    output:
        f"{DATA}/interiors/steam.npz",
    log:
        f"{LOGS}/steam.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        step=step("interiors.steam:build_steam_radii"),
    script:
        "../../scripts/compute.py"


rule sample:
    input:
        catalog=lambda w: f"{DATA}/catalogs/{SAMPLES[w.sample]['catalog']}.csv",
        rock=interior("rock"),
    output:
        f"{DATA}/samples/{{sample}}.csv",
        f"{DATA}/rejected/{{sample}}.csv",
        f"{DATA}/cuts/{{sample}}.csv",
    log:
        f"{LOGS}/sample/{{sample}}.log",
    wildcard_constraints:
        sample="|".join(SAMPLES),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        step=lambda w: step(
            "likelihoods.sample:build_sample",
            name=w.sample,
            cuts=sample_cuts(CONFIG, SAMPLES[w.sample]),
            min_planets=DENSITY["min_planets"],
        ),
    script:
        "../../scripts/compute.py"


rule tepcat:
    input:
        catalog=f"{DATA}/catalogs/tepcat.csv",
    output:
        f"{DATA}/comparison/tepcat.csv",
        f"{DATA}/rejected/tepcat.csv",
        f"{DATA}/cuts/tepcat.csv",
    log:
        f"{LOGS}/tepcat.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        step=step("data.catalogs.steps:cut", cuts=CONFIG["waterfall"]["tepcat_cuts"]),
    script:
        "../../scripts/compute.py"


rule cks:
    input:
        planets=source("cks_planets.csv"),
        stars=source("cks_stars.csv"),
        weights=source("cks_weights.csv"),
    output:
        survey_file("cks"),
        f"{DATA}/cuts/cks.csv",
        planets=survey_file("cks", ".csv"),
    log:
        f"{LOGS}/cks.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        step=step("data.surveys.cks:build_cks", settings=CONFIG["surveys"]["cks"]),
    script:
        "../../scripts/compute.py"


rule dr25:
    input:
        planets=source("dr25_planets.csv"),
        stars=source("dr25_stars.csv"),
    output:
        survey_file("dr25"),
        f"{DATA}/cuts/dr25.csv",
        planets=survey_file("dr25", ".csv"),
    log:
        f"{LOGS}/dr25.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        step=step("data.surveys.tabulated:build_tabulated", settings=CONFIG["surveys"]["dr25"]),
    script:
        "../../scripts/compute.py"


if PLAN.mode == "survey":

    rule own_survey:
        input:
            planets=CONFIG["survey_planets"],
            stars=CONFIG["survey_stars"] or [],
            completeness=CONFIG["survey_completeness"] or [],
        output:
            survey_file("own"),
            f"{DATA}/cuts/own.csv",
            planets=survey_file("own", ".csv"),
        log:
            f"{LOGS}/own_survey.log",
        localrule: True
        conda:
            ENVIRONMENT
        params:
            step=step(
                "data.surveys.tabulated:build_tabulated",
                watch=OWN_CHECKSUMS.values(),
                settings=CONFIG["surveys"]["own"],
            ),
        script:
            "../../scripts/compute.py"


if PLAN.mode == "planets":

    rule own_planets:
        input:
            catalog=f"{DATA}/catalogs/own.csv",
            rock=interior("rock"),
        output:
            f"{ROOT}/sample.csv",
            f"{ROOT}/rejected.csv",
            f"{ROOT}/notes.txt",
        log:
            f"{LOGS}/own_planets.log",
        localrule: True
        conda:
            ENVIRONMENT
        params:
            step=step("likelihoods.sample:describe_own", cuts=CONFIG["cuts"], notes=PLAN.notes),
        script:
            "../../scripts/compute.py"

    EXTRAS["stellar_type"] += rules.own_planets.output


if CONFIG["genesis"]:

    rule genesis:
        input:
            library=CONFIG["genesis"],
        output:
            f"{DATA}/comparison/genesis.csv",
        log:
            f"{LOGS}/genesis.log",
        localrule: True
        conda:
            ENVIRONMENT
        params:
            step=step(
                "data.catalogs.genesis:read_genesis",
                watch=OWN_CHECKSUMS["genesis"],
                sets=CONFIG["waterfall"]["genesis_sets"],
                snowline_au=CONFIG["waterfall"]["snowline_au"],
            ),
        script:
            "../../scripts/compute.py"
