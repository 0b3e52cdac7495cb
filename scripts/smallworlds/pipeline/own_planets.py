"""Which samples and fits a user's own planets allow."""

from collections.abc import Collection
from pathlib import Path

from smallworlds.data.catalogs.cuts import require_size, select
from smallworlds.data.catalogs.planets import read_planets
from smallworlds.pipeline.settings import Config, SampleSpec
from smallworlds.population.specs import DensityModel, core_models
from smallworlds.spec import require


def plan_own_planets(
    config: Config, path: Path, asked_for: Collection[str]
) -> tuple[dict[str, SampleSpec], dict[str, DensityModel], list[str]]:
    """The samples, the hierarchical models, and notes on what was cut or left out.

    Reads the file now, so that a bad one is refused before any job starts. `asked_for` names the
    hierarchical models that the user's own config mentions.
    """
    section = config.stellar_type
    planets = read_planets(path, config.naming("planets"), numeric=config.cuts.between)
    selected, fewest = select(planets, config.cuts), section.min_planets
    require_size(selected, path, fewest)
    notes = [f"{path}: {selected.report()}", *planets.attrs["notes"]]
    rocky = tuple(name for name, model in section.models.items() if model.is_single_rock)[:1]

    models = dict(section.hierarchical_models)
    for name in [k for k, model in models.items() if model.slope and k not in asked_for]:
        if len(models) > 1:
            del models[name]
            notes.append(
                f"Left out: {name}, whose fractions depend on mass, because it is slow. To fit it, "
                f'add "stellar_type={{hierarchical_models: {{{name}: {{}}}}}}" to --config.'
            )

    samples = {"all": SampleSpec(catalog="own", label=path.stem)}
    by_host = {
        hosts.lower(): SampleSpec(catalog="own", hosts=hosts, label=f"{hosts} hosts", models=rocky)
        for hosts in ("M", "FGK")
    }
    kept = {name: select(planets, config.cuts_of(sample)).kept for name, sample in by_host.items()}
    sizes = [len(table) for table in kept.values()]
    dry = [name for name, model in models.items() if model.compositions == ("rock",)]
    if min(sizes) >= fewest:
        heated = all(table["teq_k"].notna().sum() >= fewest for table in kept.values())
        chosen = core_models(models, models if heated else dry) or core_models(models, models)
        samples |= {name: s.replace(hierarchical_models=chosen) for name, s in by_host.items()}
    else:
        notes.append(
            f"Left out: the comparison of M with FGK hosts. It needs host temperatures (teff_k) "
            f"for {fewest} planets of each, and there are {sizes[0]} and {sizes[1]}."
        )

    if selected.kept["system"].nunique() == 1:
        notes.append("All planets share one star, so the results describe that system only.")
    known = int(selected.kept["teq_k"].notna().sum())
    if known < fewest:
        samples["all"] = samples["all"].replace(models=rocky)
        models = {name: models[name] for name in dry}
        reason = f"equilibrium temperatures (teq_k) for {fewest} planets, and there are {known}."
        require(
            core_models(models, dry),
            f"{path}: every hierarchical model has water or gas, which need {reason}",
        )
        notes.append(
            f"Left out: the fits with water or gas, and the class probabilities. They need {reason}"
        )
    elif unknown := len(selected.kept) - known:
        notes.append(f"{unknown} planets have no teq_k and take the others' distribution.")
    return samples, models, notes
