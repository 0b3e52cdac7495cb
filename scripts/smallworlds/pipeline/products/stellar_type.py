"""The stellar-type paper's figures and tables, or those of a user's planets."""

from smallworlds.pipeline.plan import Plan
from smallworlds.pipeline.products.product import Target

# The paper's samples by catalogue and hosts, with the numbers of their figure and their table.
PAPER_SAMPLES = {
    "dace_fgk": (("dace", "FGK"), 3, 6),
    "dace_m": (("dace", "M"), 4, 5),
    "luque": (("luque", "M"), 5, 4),
}


def _fitted_cdfs(target: Target, name: str, samples: list[str], models: list[str]) -> None:
    plan = target.plan
    rocky = models == [plan.rocky_model]
    target.figure(
        name,
        "densities:fitted_cdfs",
        {
            "samples": plan.sample_files(samples),
            "curves": plan.summaries("curves", samples),
            "summaries": plan.summaries("mixtures", samples),
        },
        caption="rocky" if rocky else "mixtures",
        labels={sample: plan.labels[sample] for sample in samples},
        models=models,
        rocky=rocky,
    )


def _by_sample(target: Target, interiors: dict[str, list[str]]) -> None:
    plan = target.plan
    groups = {("fig3_rocky_fit", "table4_sample"): list(plan.samples)}
    if plan.mode != "planets":
        groups = {
            (f"fig{figure}_rocky_{slug}", f"table{table}_{slug}"): [
                name for name, s in plan.samples.items() if (s.catalog, s.host_type) == kind
            ]
            for slug, (kind, figure, table) in PAPER_SAMPLES.items()
        }
    for (figure, table), samples in groups.items():
        if samples:
            _fitted_cdfs(target, figure, samples, [plan.rocky_model])
            inputs = interiors | {"planets": plan.sample_files(samples[:1])}
            label = plan.labels[samples[0]]
            target.table(table, "stellar_type:sample", inputs, caption="sample", label=label)


def stellar_type(plan: Plan) -> Target:
    target, labels = Target(plan, "stellar_type", plan.stellar_type), plan.labels
    figure, table, rocky = target.figure, target.table, plan.rocky_model
    if plan.mode == "planets":
        own = "sample.csv", "rejected.csv", "notes.txt", "results.csv"
        target.extras += [f"{plan.root}/{name}" for name in own]
    classes = plan.summaries("classes", plan.hierarchical_samples)
    curves = {"interiors": [plan.interior(name) for name in ("rock", "water", "gas")]}
    figure(
        "figS1_classes",
        "compositions:classed_planets",
        curves | {"classes": classes},
        labels=labels,
    )
    table("tableS3_classes", "stellar_type:classes", {"planets": classes}, labels=labels)
    if not plan.fitted:
        return target
    fitted = [*dict.fromkeys(model for s in plan.samples for model in plan.models_of(s))]
    fitted += plan.hierarchical_models
    mixed = {s: [model for model in plan.models_of(s) if model != rocky] for s in plan.samples}
    mixed = {sample: models for sample, models in mixed.items() if models}
    interiors = {"interiors": plan.interiors_of(fitted)}
    samples = {"samples": plan.sample_files(plan.samples)}
    summaries = {"summaries": plan.summaries("mixtures", plan.samples)}
    evidences = {"summaries": plan.summaries("hierarchical", plan.hierarchical_samples)}
    quoted = {"quoted": plan.summaries("quoted", plan.samples)}

    if plan.mode != "planets":
        grids = map(plan.interior, plan.config.interiors)
        errors = {"errors": [grid.removesuffix(".npz") + ".csv" for grid in grids]}
        figure("fig1_interpolation", "distributions:interpolation_errors", errors)
        spread = {"spread": f"{plan.stellar_type}/summaries/narrow_volatiles.csv"}
        figure("figS3_narrow_volatiles", "narrow_volatiles:draw", spread)
        table("tableS5_interpolation", "stellar_type:interpolation", errors)
    dashed = [name for name, sample in plan.samples.items() if sample.without]
    figure("fig2_samples", "distributions:sample_cdfs", samples, labels=labels, dashed=dashed)
    _by_sample(target, interiors)
    for number, (sample, models) in enumerate(mixed.items(), 4):
        _fitted_cdfs(target, f"figS{number}_mixtures_{sample}", [sample], models)

    specs = list(map(plan.density_model, fitted))
    table("table1_priors", "stellar_type:priors", interiors, models=specs)
    table("table2_rocky", "stellar_type:rocky_fits", summaries | quoted, labels=labels, model=rocky)
    table("tableS2_hierarchical", "stellar_type:mixture_fits", evidences, labels=labels)
    cuts = [f"{plan.root}/data/cuts/{name}.csv" for name in plan.samples]
    table("tableS4_cuts", "common:cut_counts", {"cuts": cuts}, labels=labels)
    table("tableS6_coverage", "stellar_type:coverage", interiors | samples, labels=labels)
    if plan.compared_samples:
        hosts = {"frame": f"{plan.stellar_type}/summaries/host_types.csv"}
        table("tableS1_host_types", "stellar_type:host_types", hosts, labels=labels)
    if mixed:
        table("table3_mixtures", "stellar_type:mixture_fits", summaries, labels=labels, skip=rocky)
    if any(len(plan.density_model(m).compositions) > 1 for s in mixed.values() for m in s):
        figure("fig6_weights", "compositions:weights", summaries, labels=labels)
    if len(plan.hierarchical_models) > 1:
        figure("figS2_evidence", "compositions:evidences", evidences, labels=labels)

    if plan.mode == "papers":
        target.extras.append(f"{plan.stellar_type}/scorecard.csv")
    if "split" in plan.comparisons:
        rows = {"rows": plan.summaries("comparisons", ["split"])}
        table(
            "tableS7_split",
            "stellar_type:split",
            rows,
            sides=[labels[x] for x in plan.comparisons["split"].samples],
        )
    if plan.catalog_date:
        target.extras.append(f"{plan.root}/changes.csv")
    return target
