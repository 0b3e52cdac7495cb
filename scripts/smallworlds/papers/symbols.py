"""What the period-radius model's symbols mean, in few enough words for a figure's key."""

from smallworlds.papers.labels import symbol

MEANINGS = {
    "mu_mr": r"median mass of rock ($M_\oplus$)",
    "sigma_mr": "width in ln mass of rock",
    "mu_mw": r"median mass of water worlds ($M_\oplus$)",
    "sigma_mw": "width in ln mass of water worlds",
    "mu_wmf": "centre of the water mass fraction",
    "sigma_wmf": "width of the water mass fraction",
    "a_wmf": "lowest water mass fraction",
    "b_wmf": "highest water mass fraction",
    **{f"beta{k}": f"Bernstein weight {k} of the water fraction" for k in range(5)},
    "f_star": "planets per star",
    "s": "width of the transition (factor in period)",
    "chi1": "rocky share at short periods",
    "chi2": "rocky share at long periods",
    "r_f": "rocky share of all planets",
    "p0_d": "break of the period law (d)",
    "k1": "slope of the period law below its break",
    "k2": "slope of the period law above its break",
    "p_cen_d": "period of the transition (d)",
    "f_none": "unexplained share of non-rocky planets",
    "mu_none": r"radius scale of unexplained planets ($R_\oplus$)",
    "sigma_none": "width in ln radius of unexplained planets",
    "f_gas": "H/He share of the explained non-rocky planets",
    "mu_mg": r"median mass of H/He planets ($M_\oplus$)",
    "sigma_mg": "width in ln mass of H/He planets",
    "mu_log_amf": "centre of the log H/He mass fraction",
    "sigma_log_amf": "width of the log H/He mass fraction",
    "mu_R": "core mass fraction of rock",
}


def definitions(quantities: list[str]) -> list[str]:
    return [f"{symbol(name)}: {MEANINGS[name]}" for name in quantities if name in MEANINGS]
