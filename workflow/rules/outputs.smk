# One rule for each figure and table, named like waterfall_fig5.

for item in FIGURES:

    rule:
        name:
            item.name
        input:
            **item.inputs,
            style=str(BUNDLE / "resources/style.mplstyle"),
        output:
            report(
                f"{item.stem}.png",
                caption="../report/caption.rst",
                category=CATEGORIES[item.paper],
                subcategory="Figures",
                labels={"name": item.title},
            ),
            f"{item.stem}.pdf",
        log:
            f"{LOGS}/{item.name}.log",
        localrule: True
        conda:
            ENVIRONMENT
        params:
            step=item.step,
            caption=item.caption,
        script:
            "../../scripts/figure.py"


for item in TABLES:

    rule:
        name:
            item.name
        input:
            **item.inputs,
        output:
            report(
                f"{item.stem}.csv",
                caption="../report/caption.rst",
                category=CATEGORIES[item.paper],
                subcategory="Tables",
                labels={"name": item.title},
            ),
            f"{item.stem}.tex",
        log:
            f"{LOGS}/{item.name}.log",
        localrule: True
        conda:
            ENVIRONMENT
        params:
            step=item.step,
            caption=item.caption,
        script:
            "../../scripts/table.py"
