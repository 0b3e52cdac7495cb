# One rule for each figure and table, named like waterfall_fig5.

from smallworlds.pipeline.bundle import shipped
from smallworlds.pipeline.planning import plan_of
from smallworlds.pipeline.products.targets import targets

plan = plan_of(config)
products = [product for target in targets(plan).values() for product in target.products]


rule theme:
    output:
        f"{plan.root}/data/theme.mplstyle",
    log:
        f"{plan.root}/logs/theme.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step("papers.plots.theme:style_sheet"),
    script:
        "../../scripts/compute.py"


for item in [product for product in products if product.kind == "figures"]:

    rule:
        name:
            item.rule
        input:
            **item.inputs,
            style=[f"{plan.root}/data/theme.mplstyle", shipped("resources/style.mplstyle")],
        output:
            report(
                f"{item.stem}.png",
                caption="../report/caption.rst",
                category=item.category,
                subcategory="Figures",
                labels={"name": item.title},
            ),
            f"{item.stem}.pdf",
        log:
            f"{plan.root}/logs/{item.rule}.log",
        localrule: True
        conda:
            "../../envs/smallworlds.yaml"
        params:
            step=item.step,
            layer=item.layer,
            # As a function of the input, it may change once a note is written, and rerun nothing.
            caption=lambda wildcards, input, item=item: item.report_caption(input.get("notes", [])),
        script:
            "../../scripts/figure.py"


for item in [product for product in products if product.kind == "tables"]:

    rule:
        name:
            item.rule
        input:
            **item.inputs,
        output:
            report(
                f"{item.stem}.csv",
                caption="../report/caption.rst",
                category=item.category,
                subcategory="Tables",
                labels={"name": item.title},
            ),
            f"{item.stem}.tex",
        log:
            f"{plan.root}/logs/{item.rule}.log",
        localrule: True
        conda:
            "../../envs/smallworlds.yaml"
        params:
            step=item.step,
            caption=item.caption,
            style=plan.config.table_style,
            label=item.rule,
        script:
            "../../scripts/table.py"
