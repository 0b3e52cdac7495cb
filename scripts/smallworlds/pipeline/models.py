"""Each fit's own slice of the config, so that a change elsewhere does not rerun it."""

from typing import Any

from smallworlds.errors import UserError

Config = dict[str, Any]


def merged(base: Config, changes: Config) -> Config:
    """A deep copy of `base` with `changes` laid over it."""
    result = {k: merged(v, {}) if isinstance(v, dict) else v for k, v in base.items()}
    for key, value in changes.items():
        nested = isinstance(value, dict) and isinstance(result.get(key), dict)
        result[key] = merged(result[key], value) if nested else value
    return result


def entries(section: Config) -> Config:
    """An entry set to null is switched off."""
    return {name: entry for name, entry in section.items() if entry is not None}


def period_radius_model(config: Config, entry: Config) -> Config:
    # Imported here: the laws need SciPy, which a density-only dry run should not load.
    from smallworlds.population.laws import LOG_AMF_LAW, WMF_LAWS

    model = merged(config["waterfall"]["defaults"], entry)
    if model["wmf"] not in WMF_LAWS:
        raise UserError(f"wmf: {model['wmf']!r} is not one of {', '.join(WMF_LAWS)}")
    names = ["mu_mr", "sigma_mr", "mu_mw", "sigma_mw", *WMF_LAWS[model["wmf"]].parameters]
    names += ["f_star", "s", "chi1", "chi2", *model["free"]]
    if model["hydrogen"]:
        names += ["f_gas", "mu_mg", "sigma_mg", *LOG_AMF_LAW.parameters]
    if missing := [name for name in names if name not in model["priors"]]:
        raise UserError(f"priors: none is given for {', '.join(missing)}")
    model["priors"] = {name: model["priors"][name] for name in names}
    return model


def density_model(config: Config, name: str) -> Config:
    section = config["stellar_type"]
    if name in entries(section["hierarchical_models"]):
        entry = {"law": "lognormal", **section["hierarchical_models"][name]}
        entry["likelihood"] = "hierarchical"
    else:
        entry = {**section["models"][name], "likelihood": "cvm"}
    model = merged(section["defaults"], entry)
    if unknown := set(model["compositions"]) - set(section["compositions"]):
        raise UserError(f"compositions: {', '.join(unknown)} is not in stellar_type.compositions")
    model["compositions"] = {part: section["compositions"][part] for part in model["compositions"]}
    return model


def sample_cuts(config: Config, entry: Config) -> Config:
    cuts = dict(config["cuts"]) if entry.get("apply_cuts", True) else {}
    if hosts := entry.get("hosts"):
        boundary = config["stellar_type"]["m_dwarf_below_k"]
        cuts["max_teff_k" if hosts == "M" else "min_teff_k"] = boundary
    return cuts | entry.get("cuts", {}) | {"without": entry.get("without", [])}
