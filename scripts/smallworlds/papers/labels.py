"""How quantities and models are written in figures and tables, and what each quantity means."""

from typing import NamedTuple

_SYMBOLS = {
    "mu_mr": r"\mu_{mr}",
    "sigma_mr": r"\sigma_{mr}",
    "mu_mw": r"\mu_{mw}",
    "sigma_mw": r"\sigma_{mw}",
    "mu_mg": r"\mu_{mg}",
    "sigma_mg": r"\sigma_{mg}",
    "mu_wmf": r"\mu_\mathrm{WMF}",
    "sigma_wmf": r"\sigma_\mathrm{WMF}",
    "a_wmf": r"a_\mathrm{WMF}",
    "b_wmf": r"b_\mathrm{WMF}",
    **{f"beta{k}": rf"\beta_{k}" for k in range(5)},
    "mu_log_amf": r"\mu_{\log\mathrm{AMF}}",
    "sigma_log_amf": r"\sigma_{\log\mathrm{AMF}}",
    "slope_amf": r"b_\mathrm{AMF}",
    "mu_core": r"\mu_\mathrm{CMF}",
    "sigma_core": r"\sigma_\mathrm{CMF}",
    **{f"ln_{j}": rf"a_\mathrm{{{j}}}" for j in ("water", "gas")},
    **{f"heat_{j}": rf"h_\mathrm{{{j}}}" for j in ("water", "gas")},
    "m_ln_mass": r"\Delta_M\ln m",
    "m_core": r"\Delta_M\mathrm{CMF}",
    "m_ln_volatile": r"\Delta_M a",
    "f_none": r"f_\mathrm{none}",
    "f_other": r"f_\mathrm{other}",
    "mu_none": r"\mu_\mathrm{none}",
    "sigma_none": r"\sigma_\mathrm{none}",
    "f_gas": r"f_\mathrm{gas}",
    "f_star": "f_*",
    "s": "s",
    "chi1": r"\chi_1",
    "chi2": r"\chi_2",
    "p0_d": "P_0",
    "k1": "k_1",
    "k2": "k_2",
    "p_cen_d": r"P_\mathrm{cen}",
    "r_f": "r_f",
    "mass_index": r"\kappa",
    "ln_z": r"\ln Z",
    "ln_z_quadrature": r"\ln Z_\mathrm{quadrature}",
    "f_KS": r"f_\mathrm{KS}",
    "f_AD": r"f_\mathrm{AD}",
}
_STEMS = {"mu": r"\mu", "log_mu": r"\log\mu", "sigma": r"\sigma", "alpha": r"\alpha", "w": "w"}
_STEMS |= {"log_alpha": r"\log\alpha", "slope": r"\mathrm{slope}"}
_STEMS |= {"log_gamma": r"\log\gamma"}
_SYMBOLS |= {f"{stem}_{j}": f"{tex}_{j}" for stem, tex in _STEMS.items() for j in "RWG"}
_SYMBOLS |= {f"sigma_gamma_{j}": rf"\sigma_{{\gamma,{j}}}" for j in "WG"}

_MODELS = {
    "rock": "rock, log-normal",
    "rw_power": "rock + water, power laws",
    "rg_power": "rock + gas, power laws",
    "rwg_power": "rock + water + gas, power laws",
    "rwg_lognormal": "rock + water + gas, log-normals",
    "h1": "rock",
    "h2": "rock + water",
    "h2_gas": "rock + gas",
    "h3": "rock + water + gas",
    "h2_mass": "rock + water, mass-dependent",
    "full": "rock + steam + H/He",
    "steam_only": "rock + steam",
    "gas_only": "rock + H/He",
    "second_seed": "a second seed",
    "third_seed": "a third seed",
    "water_2021": "water: Aguichine et al. 2021",
    "gas_tang": "gas: Tang et al. 2025",
    "low_floors": "lower class floors",
    "high_floors": "higher class floors",
    "tepcat": "TEPCat for DACE",
    "tepcat_by_guess": "TEPCat, cut on a guessed mass",
    "dr25": "DR25 for CKS",
    "no_ttv": "without TTV masses",
    "I_bw025": "I, bandwidth 0.25",
    "I_bw05": "I, bandwidth 0.5",
    "I_bw2": "I, bandwidth 2",
    "I_bw4": "I, bandwidth 4",
    "I_heavy_water": "I, heavier water worlds",
    "I_dr25": "I, DR25, corrected",
}
GRID_NAMES = {
    "exoplex": "ExoPlex",
    "aguichine2021": "Aguichine et al. 2021",
    "aguichine2024": "Aguichine et al. 2025",
    "lopez_fortney2014": "Lopez & Fortney 2014",
    "tang2025": "Tang et al. 2025",
}


class Term(NamedTuple):
    """A glossary entry, in LaTeX. Only a quantity without a symbol needs a `name`.

    `brief` stands in for a meaning that is too long for a figure's key.
    """

    meaning: str = ""
    unit: str = ""
    name: str = ""
    brief: str = ""


_MASS, _RADIUS, _PERCENT = r"$M_\oplus$", r"$R_\oplus$", r"\%"
_WMF = "the water mass fraction (WMF)"
_PREDICTIVE = "posterior-predictive $p$ of the {}; below 0.01 it rejects the model"
_REJECTS = r"share of posterior-predictive samples that the {} test rejects at the 5\% level"

_PERIOD_RADIUS = {
    "mu_mr": Term("median mass of rocky planets", _MASS),
    "sigma_mr": Term(r"dispersion of $\ln$ mass of rocky planets"),
    "mu_mw": Term("median mass of water worlds", _MASS),
    "sigma_mw": Term(r"dispersion of $\ln$ mass of water worlds"),
    "mu_mg": Term("median mass of planets with H/He envelopes", _MASS),
    "sigma_mg": Term(r"dispersion of $\ln$ mass of planets with H/He envelopes"),
    "mu_wmf": Term(
        f"centre of a truncated normal law of {_WMF}", brief="centre of the water mass fraction"
    ),
    "sigma_wmf": Term(
        "dispersion of the normal law of the WMF", brief="width of the water mass fraction"
    ),
    "a_wmf": Term(f"lower end of a uniform law of {_WMF}"),
    "b_wmf": Term("upper end of the uniform law of the WMF"),
    **{
        f"beta{k}": Term(
            f"coefficient of a Bernstein polynomial law of {_WMF}", brief="Bernstein weight"
        )
        for k in range(5)
    },
    "mu_log_amf": Term(
        r"centre of a normal law of $\log_{10}$ of the H/He mass fraction (AMF)",
        brief="centre of the log H/He mass fraction",
    ),
    "sigma_log_amf": Term(r"dispersion of $\log_{10}$ AMF", "dex"),
    "f_none": Term("share of the non-rocky planets that no interior model explains"),
    "mu_none": Term("median radius of the unexplained planets", _RADIUS),
    "sigma_none": Term(r"dispersion of $\ln$ radius of the unexplained planets"),
    "f_gas": Term("share of the explained non-rocky planets that have H/He envelopes"),
    "f_star": Term(
        "planets per star, in the whole simulated population (Reproduced) or inside the"
        " survey's window (Corrected and Joint)",
        brief="planets per star",
    ),
    "s": Term(
        r"width, as a factor in period $P$, of the step in the rocky share $\chi_1 t+\chi_2(1-t)$,"
        r" where $2t=1-\tanh[\ln(P/P_\mathrm{cen})/\ln s]$ and $P_\mathrm{cen}$ is its centre",
        brief="width of the transition (factor in period)",
    ),
    "chi1": Term("rocky share at short periods"),
    "chi2": Term("rocky share at long periods"),
    "p0_d": Term("period at which the period law breaks", "d"),
    "k1": Term("power-law slope of occurrence per log period, below the break"),
    "k2": Term("power-law slope of occurrence per log period, above the break"),
    "p_cen_d": Term("period at the centre of the step in the rocky share", "d"),
    "r_f": Term("rocky share of all planets"),
    "H/He_share": Term(
        rf"share of planets of 1.8 to 4 {_RADIUS} that have envelopes", _PERCENT, "H/He share"
    ),
    "chance_of_20_or_more": Term(
        r"posterior probability that the H/He share is 20\% or more", _PERCENT, r"Pr($\geq 20$\%)"
    ),
}
_COMPARISON = {
    "elpd_waic": Term(
        "expected log predictive density, by the widely applicable information criterion",
        name=r"ELPD$_\mathrm{WAIC}$",
    ),
    "elpd_loo": Term(
        "expected log predictive density, by Pareto-smoothed leave-one-out cross-validation",
        name=r"ELPD$_\mathrm{LOO}$",
    ),
    **{
        f"{kind}_difference": Term(
            "paired difference from the reference model; higher is better",
            name=rf"$\Delta_\mathrm{{{kind.upper()}}}$",
        )
        for kind in ("waic", "loo")
    },
    "ELPD_difference": Term(
        "expected log predictive density, by the widely applicable information criterion, minus"
        " that of the first model of the same layer and data; higher is better",
        name=r"$\Delta$ELPD",
    ),
    "cells_pareto_k_high": Term("cells with a Pareto shape above 0.7", name="$N_k$"),
    "cells_variance_high": Term(
        "cells whose log likelihood has a variance above 0.4", name="$N_V$"
    ),
}
_CHAINS = {
    "autocorrelation_time": Term("autocorrelation time", "steps", r"$\tau$"),
    "r_hat": Term("rank-normalised Gelman--Rubin statistic", name=r"$\hat{R}$"),
    **{
        f"{part}_ess": Term(
            f"effective sample size in the {part}", name=rf"ESS$_\mathrm{{{part}}}$"
        )
        for part in ("bulk", "tail")
    },
    "acceptance": Term("share of proposals accepted", _PERCENT, "Accepted"),
    "p_period": Term(_PREDICTIVE.format("periods"), name="$p_P$"),
    "p_radius": Term(_PREDICTIVE.format("radii"), name="$p_R$"),
    "extrapolated_water_share": Term(
        "share of water worlds beyond their interior models", _PERCENT, "Extrapolated"
    ),
    "unexplained_share": Term(
        "share of observed planets that no composition explains; over a third rejects the model",
        _PERCENT,
        "Unexplained",
    ),
}
_DENSITIES = {
    "f_none_of_all": Term(
        "share of all planets that no composition explains", name=r"$f_\mathrm{none}$"
    ),
    "mass_index": Term(
        r"slope of the true masses' law at the sample's median, $dN/d\ln m\propto m^\kappa$"
    ),
    "ln_z": Term("log evidence"),
    "ln_z_quadrature": Term("log evidence by direct quadrature, as a check of nested sampling"),
    **{
        f"ln_z_{what}_{width}": Term(
            f"log evidence when each prior on a {what} keeps only its {end} half or quarter;"
            " none if too few points remain",
            name=rf"$\ln Z_{{{tex}/{1 / width:.0f}}}$",
        )
        for what, tex, end in (("dispersion", r"\sigma", "lowest"), ("mean", r"\mu", "highest"))
        for width in (0.5, 0.25)
    },
    "f_KS": Term(_REJECTS.format("Kolmogorov--Smirnov"), _PERCENT),
    "f_AD": Term(_REJECTS.format("Anderson--Darling"), _PERCENT),
    "p_value": _CHAINS["p_radius"],
    "planets": Term("number of planets", name="$N$"),
    "mu_R_calibrated": Term(
        "with errors from resampling whole planetary systems", _PERCENT, r"$\mu_R$, calibrated"
    ),
    "core_fraction": Term("median core mass fraction of rock", _PERCENT, "Core fraction"),
    "mu_R_map": Term("at the posterior's maximum", _PERCENT, r"$\mu_R$, MAP"),
    "difference": Term(
        "median core mass fraction around FGK hosts minus that around M hosts",
        "points",
        r"$\Delta\mu_R$",
    ),
    "significance": Term(
        "the FGK minus M difference over the quadrature sum of its errors", r"$\sigma$", "$S$"
    ),
    "significance_calibrated": Term(
        "$S$ with errors from resampling whole planetary systems", r"$\sigma$", r"$S_\mathrm{cal}$"
    ),
    "permutation_p": Term(
        "two-sided $p$ from shuffling systems between the hosts", name=r"$p_\mathrm{perm}$"
    ),
    "permutation_sigma": Term(
        r"$p_\mathrm{perm}$ as a normal deviate", r"$\sigma$", r"$S_\mathrm{perm}$"
    ),
    "ks_p": Term(
        "Kolmogorov--Smirnov $p$ of the two samples' relative densities", name=r"$p_\mathrm{KS}$"
    ),
    "max_radius_re": Term("upper limit on radius", _RADIUS, r"$R_\mathrm{cut}$"),
    "p_none": Term("probability that no composition explains it", name=r"$p_\mathrm{none}$"),
}
for _name, _fraction in {"rock": "core", "water": "water", "gas": "H/He"}.items():
    _j, _of = _name[0].upper(), f"the {_fraction} mass fraction"
    _gamma = rf"where $\gamma$ is 0.32 minus {_of}"
    _DENSITIES |= {
        f"mu_{_j}": Term(f"{_of} at the centre of its log-normal law", _PERCENT, brief=_of[4:]),
        f"log_mu_{_j}": Term(rf"$\log_{{10}}$ of the median of the log-normal law of {_of}"),
        f"sigma_{_j}": Term(f"dispersion of the log-normal law of {_of}", "dex"),
        f"log_gamma_{_j}": Term(rf"centre of a normal law of $\log_{{10}}\gamma$, {_gamma}"),
        f"sigma_gamma_{_j}": Term(rf"dispersion of $\log_{{10}}\gamma$, {_gamma}", "dex"),
        f"alpha_{_j}": Term(rf"index $\alpha$ of the power law $d^{{-\alpha}}$ of {_of}"),
        f"log_alpha_{_j}": Term(rf"$\log_{{10}}$ of the index of the power law of {_of}"),
        f"slope_{_j}": Term(f"slope of log median {_fraction} fraction against log mass"),
        f"share_{_name}": Term(
            "share of the population before the cuts, from the fit", _PERCENT, f"Fitted {_name}"
        ),
        f"listed_{_name}": Term(
            "share of the listed planets under flat priors; their selection is not modelled",
            _PERCENT,
            f"Listed {_name}",
        ),
        f"w_{_j}": Term(f"weight of {_name} in the mixture"),
        f"p_{_name}": Term(f"probability of the {_name} class", name=rf"$p_\mathrm{{{_name}}}$"),
    }
_PLANETS = {
    "mass_me": Term("mass", _MASS, "$M$"),
    "radius_re": Term("radius", _RADIUS, "$R$"),
    "period_d": Term("orbital period", "d", "$P$"),
    "rho_ratio": Term(
        "density over that of Earth-like rock of the same mass", name=r"$\rho_\mathrm{ratio}$"
    ),
    "teq_k": Term("equilibrium temperature", "K", r"$T_\mathrm{eq}$"),
    "teff_k": Term("the host's effective temperature", "K", r"$T_\mathrm{eff}$"),
}
_RECOVERY = {
    "datasets": Term("simulated data sets whose fits converged", name="Fits"),
    "unconverged": Term("fits that did not converge, and enter nothing else", name="Failed"),
    "withheld": Term("fits whose value a run would withhold; they still count", name="Withheld"),
    "truth": Term("mean true value", name="Truth"),
    "bias": Term("mean of the posterior median minus the truth", name="Bias"),
    "scatter": Term("standard deviation of that difference", name="Scatter"),
    "half_width": Term(r"mean half-width of the 68\% interval", name="Error"),
    **{
        f"coverage{level}": Term(
            r"share of the 68\% or 95\% intervals that hold the truth, with its binomial error",
            _PERCENT,
            f"$C_{{{level}}}$",
        )
        for level in (68, 95)
    },
}
_NOT_ROCKY = rf"of the planets below 4 {_RADIUS} that are not rocky"
_JOINT = {
    "mu_core": Term("centre of a truncated normal law of the core mass fraction (CMF)"),
    "sigma_core": Term("dispersion of the normal law of the CMF"),
    "slope_amf": Term(
        rf"slope of $\log_{{10}}$ AMF against $\log_{{10}}$ of the mass over 8 {_MASS}"
    ),
    **{
        f"ln_{j}": Term(r"$\ln$ of that kind's weight over rock's, at 700 K")
        for j in ("water", "gas")
    },
    **{f"heat_{j}": Term(r"slope of that against $\ln T_\mathrm{eq}$") for j in ("water", "gas")},
    "f_other": Term("weight of the planets that no interior model explains"),
    "m_ln_mass": Term(r"shift in $\ln$ mass around M dwarfs"),
    "m_core": Term("shift in the core mass fraction around M dwarfs"),
    "m_ln_volatile": Term(r"shift in $\ln$ of the volatile planets' weights around M dwarfs"),
    "hydrogen_share": Term(f"true share {_NOT_ROCKY}", _PERCENT, "H/He"),
    "steam_share": Term(f"true share {_NOT_ROCKY}", _PERCENT, "Steam"),
    "hydrogen_share_min": Term(rf"95\% limit on the share {_NOT_ROCKY}", _PERCENT, "H/He $>$"),
    "steam_share_max": Term(rf"95\% limit on the share {_NOT_ROCKY}", _PERCENT, "Steam $<$"),
    **{
        f"{j}_held": Term("data sets in which that limit holds", name=name)
        for j, name in {"hydrogen": r"$N_>$", "steam": r"$N_<$"}.items()
    },
    "without_limits": Term("data sets whose fit was rejected or did not converge", name="Failed"),
    **{
        f"{model}_elpd": Term(
            "that model's expected log predictive density minus the full one's, by system",
            name=rf"$\Delta_\mathrm{{{name}}}$",
        )
        for model, name in {"steam_only": r"no\,H/He", "gas_only": r"no\,steam"}.items()
    },
    "planets_per_star": Term(f"in the survey's window, below 4 {_RADIUS}", name="Planets per star"),
    "rocky_share": Term(f"share of the planets in the window below 4 {_RADIUS}", _PERCENT, "Rocky"),
    "systems_pareto_k_high": Term("systems with a Pareto shape above 0.7", name="$N_k$"),
    "p_valley": Term(_PREDICTIVE.format("radius valley's depth"), name="$p_V$"),
    "p_mass": Term(_PREDICTIVE.format("masses at given radii"), name="$p_M$"),
}
GLOSSARY = _JOINT | _PERIOD_RADIUS | _COMPARISON | _CHAINS | _DENSITIES | _PLANETS | _RECOVERY
LAYERS = {"published": "Reproduced", "corrected": "Corrected"}


def symbol(quantity: str) -> str:
    """Mathematics that both LaTeX and Matplotlib read, or plain words."""
    return f"${_SYMBOLS[quantity]}$" if quantity in _SYMBOLS else quantity.replace("_", " ")


def brief(quantity: str) -> str:
    """What it means, for a figure's key. Empty if the glossary lacks it."""
    term = GLOSSARY.get(quantity, Term())
    return term.brief or term.meaning + f" ({term.unit})" * bool(term.unit)


def definitions(quantities: list[str]) -> list[str]:
    return [f"{symbol(name)}: {brief(name)}" for name in quantities if name in GLOSSARY]


def in_table_order(quantities: list[str]) -> list[str]:
    order = {name: place for place, name in enumerate(_SYMBOLS)}
    return sorted(set(quantities), key=lambda name: (order.get(name, len(order)), name))


def model_label(name: str) -> str:
    return _MODELS.get(name, name.replace("_", ", "))
