"""How quantities and models are written in figures and tables."""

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
    "f_none": r"f_\mathrm{none}",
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
    "ln_z": r"\ln Z",
    "ln_z_quadrature": r"\ln Z_\mathrm{quadrature}",
    "f_KS": r"f_\mathrm{KS}",
    "f_AD": r"f_\mathrm{AD}",
}
_STEMS = {"mu": r"\mu", "log_mu": r"\log\mu", "sigma": r"\sigma", "alpha": r"\alpha", "w": "w"}
_STEMS |= {"log_alpha": r"\log\alpha", "slope": r"\mathrm{slope}"}
_SYMBOLS |= {f"{stem}_{j}": f"{tex}_{j}" for stem, tex in _STEMS.items() for j in "RWG"}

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
    "I_bw025": "I, bandwidth 0.25",
    "I_bw05": "I, bandwidth 0.5",
    "I_bw2": "I, bandwidth 2",
    "I_bw4": "I, bandwidth 4",
    "I_dr25": "I, DR25, corrected",
}


def symbol(quantity: str) -> str:
    """Mathematics that both LaTeX and Matplotlib read, or plain words."""
    return f"${_SYMBOLS[quantity]}$" if quantity in _SYMBOLS else quantity.replace("_", " ")


def in_table_order(quantities: list[str]) -> list[str]:
    order = {name: place for place, name in enumerate(_SYMBOLS)}
    return sorted(set(quantities), key=lambda name: (order.get(name, len(order)), name))


def model_label(name: str) -> str:
    return _MODELS.get(name, name.replace("_", ", "))
