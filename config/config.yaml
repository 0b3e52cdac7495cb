# Every model, prior, cut and sample. config/README.md explains how to override them.
# "Choice" marks what a paper does not state.
seed: 1
results: results
checkpoint_seconds: 10
table_style: tabular  # or AASTeX's deluxetable

# Where the inputs come from.
mirror: null
manifest: null
catalogs: pinned
current_urls:
  dace_planets.vot: https://dace.unige.ch/downloads/exoplanets/PLANETS.vot
  tepcat_allplanets.csv: https://www.astro.keele.ac.uk/jkt/tepcat/allplanets-csv.csv
genesis_source:
  url: https://raw.githubusercontent.com/arcunique/GPS/12a4a36df3e0ce5457953a73a5b016124b048955/gps/data/genesis_all.hdf5
  git_blob: d6780f3b95297acbdb5b333a0566ed44ce8a7271
download: {timeout_s: 20, retries: 2}
simulation: null
# Each is a file of the manifest, or a path.
catalog_files: {dace: dace_planets.vot, tepcat: tepcat_allplanets.csv}
grid_files:
  exoplex: [exoplex_rocky.csv]
  aguichine2024: [aguichine2024_evolution.dat, exoplex_water.csv]
  aguichine2021: [aguichine2021_grid.dat, exoplex_water.csv]
  lopez_fortney2014: [lopez_fortney2014.dat]
  tang2025: [tang2025.dat]

# Your own files: see docs/own-data.md.
planets: null
split: null  # such as teq_k:800
reference: null
survey_planets: null
survey_stars: null
survey_completeness: null
survey_stars_searched: null
rock_table: null
water_table: null
gas_table: null
columns: {}  # such as {planets: {mass_mj: M2, mass_err: dM2}}
genesis: null

emcee:
  walkers: 32
  warmup_steps: 600
  max_steps: 100000
  min_autocorrelation_times: 50
  min_effective_samples: 1000

dynesty:
  live_points: 2000
  dlogz: 0.1
  max_iterations: 1000000

surveys:
  cks:
    period_d: [0.4, 100]  # choice
    radius_re: [0.9, 6]
    b_cut: 0.9  # the cut that made this sample
    stars_searched: 24981
  dr25:
    period_d: [3, 100]  # the candidate list starts at 3 d
    radius_re: [0.9, 6]
    b_cut: 1.0  # assumed: no cut on impact parameter
    radius_err_frac: 0.05  # assumed where the list has no errors
    observed_d: 1280  # assumed: about four years at an 88% duty cycle
  own:
    period_d: [3, 100]
    radius_re: [0.9, 6]
    b_cut: 1.0
    radius_err_frac: 0.05
    observed_d: 1280

waterfall:
  # Every model starts from these, and may override any.
  defaults:
    survey: cks
    recipe: published
    engine: fast
    wmf: normal
    wmf_max: 0.5
    hosts: sun
    hydrogen: false
    bandwidth: 1
    draws: 10000
    published_b_cut: 0.7
    grid_radius_re: [0.5, 10]  # choice
    refinement: 1
    cells: 25  # choice: WAIC's data points are cells x cells blocks of period and radius
    mass_me: {rock: [0.01, 100], water: [0.2, 100], gas: [1, 20]}  # choice
    fixed: {p0_d: 5.75, k1: 2.31, k2: -0.08, p_cen_d: 11.33}
    free: []
    priors:  # choice; all uniform
      mu_mr: [1, 6]
      sigma_mr: [0.1, 1.5]
      mu_mw: [2, 15]
      sigma_mw: [0.1, 2.5]
      mu_wmf: [0.05, 0.5]
      sigma_wmf: [0.005, 0.2]
      a_wmf: [0, 0.5]
      b_wmf: [0, 0.5]
      beta0: [0, 1]
      beta1: [0, 1]
      beta2: [0, 1]
      beta3: [0, 1]
      beta4: [0, 1]
      f_star: [0.5, 2]
      s: [1.2, 5]
      chi1: [0, 1]
      chi2: [0, 1]
      p0_d: [1, 30]
      k1: [0.5, 5]
      k2: [-1.5, 1]
      p_cen_d: [3, 40]
      f_none: [0, 1]
      mu_none: [2, 6]
      sigma_none: [0.5, 1]  # any narrower, and it stands in for the water worlds in simulations
      f_gas: [0, 1]
      mu_mg: [2, 15]
      sigma_mg: [0.1, 1.5]
      mu_log_amf: [-3.5, -0.8]
      sigma_log_amf: [0.1, 1]
  models:
    I: {}
    II: {wmf: uniform}
    III: {wmf: bernstein}
    IV: {wmf_max: 1, priors: {mu_wmf: [0.05, 1]}}
    V: {hosts: survey}
    I_bw025: {bandwidth: 0.25}
    I_bw05: {bandwidth: 0.5}
    I_bw2: {bandwidth: 2}
    I_bw4: {bandwidth: 4}
    I_corrected: {recipe: corrected}
  # Fitted by `snakemake checks`.
  check_models:
    VI_corrected: {hydrogen: true, recipe: corrected}
    I_free: {free: [p0_d, k1, k2, p_cen_d]}
    I_heavy_water: {mass_me: {water: [1.1, 100]}}  # from where the steam grid is valid
    I_dr25: {survey: dr25, recipe: corrected, priors: {f_star: [0.2, 2]}}
  # Fitted to survey_planets, always under the corrected recipe.
  own_models:
    I: {priors: {f_star: [0.05, 5]}}
    II: {wmf: uniform, priors: {f_star: [0.05, 5]}}
    III: {wmf: bernstein, priors: {f_star: [0.05, 5]}}
    IV: {wmf_max: 1, priors: {mu_wmf: [0.05, 1], f_star: [0.05, 5]}}
    VI: {hydrogen: true, priors: {f_star: [0.05, 5]}}
  tepcat_cuts:
    max_mass_err_frac: 0.2499  # "better than 25%"
    max_radius_err_frac: 0.08
    max_radius_re: 4
    min_teff_k: 5200
    max_teff_k: 6500
  contour_level: 0.001
  snowline_au: 2.7
  genesis_sets: [Gen-M-s22, Gen-M-s50]
  scatter: [[300, 20], [1000, 20], [3000, 12], [10000, 12], [30000, 4], [100000, 3]]  # planets, repeats

# The DACE samples' cuts, which also apply to your own planets.
cuts:
  max_mass_err_frac: 0.25
  max_radius_err_frac: 0.08
  max_radius_re: 1.6  # choice: the result depends on it

interiors:  # choice: the paper's own grids are not named in our excerpt
  rock: {grid: exoplex}
  water: {grid: aguichine2024, age_gyr: 5, host: null, condensed_up_to_k: 300}
  gas: {grid: lopez_fortney2014, age_gyr: 10, metallicity: 1}

stellar_type:
  m_dwarf_below_k: 3900  # divides the samples; the water tracks and the joint fit keep to 3900
  min_planets: 5
  samples:
    luque: {label: Luque & Pallé, catalog: luque, apply_cuts: false}
    luque_no_trappist:
      {label: Luque & Pallé without TRAPPIST-1, catalog: luque, apply_cuts: false, without: [TRAPPIST-1]}
    dace_m: {label: DACE M, catalog: dace, hosts: M}
    dace_m_no_trappist: {label: DACE M without TRAPPIST-1, catalog: dace, hosts: M, without: [TRAPPIST-1]}
    dace_fgk: {label: DACE FGK, catalog: dace, hosts: FGK}
  # mixture_fraction is what the paper prints for its mixtures. The rest is our choice.
  compositions:
    rock:
      {fraction: [0.01, 0.9], mixture_fraction: [0.32, 0.9], sigma_dex: [0.005, 0.3], boundary: 0.32, min_distance: 0.001}
    water: {fraction: [0.001, 0.9], mixture_fraction: [0.0001, 0.29], sigma_dex: [0.02, 1.5], floor: 0.05}
    gas: {fraction: [0.0001, 0.2], mixture_fraction: [0.000001, 0.22], sigma_dex: [0.02, 1.5], floor: 0.0003}
  defaults:
    engine: fast
    tau: 0.02
    draws: 10000
    refinement: 1
    log_alpha: [-2, 1]  # choice
    sigma_gamma_dex: [0.005, 0.3]  # choice: as for rock
    slope: null
    unexplained: {log_uniform: [0.0001, 1]}  # choice
    mass_index: [-2, 2]  # choice
  models:
    rock: {compositions: [rock], law: lognormal}
    rw_power: {compositions: [rock, water], law: power}
    rg_power: {compositions: [rock, gas], law: power}
    rwg_power: {compositions: [rock, water, gas], law: power}
    rwg_lognormal: {compositions: [rock, water, gas], law: lognormal_gamma}
  hierarchical_samples: [luque, dace_m, dace_fgk]
  hierarchical_models:
    h1: {compositions: [rock]}
    h2: {compositions: [rock, water]}
    h2_gas: {compositions: [rock, gas]}
    h3: {compositions: [rock, water, gas]}
    h2_mass: {compositions: [rock, water], slope: [-0.5, 0.5]}
  predictive_draws: 200
  resamples: 1000
  permutations: 5000

joint:  # all are our choices
  defaults:
    survey: cks
    catalog: dace
    cuts: {max_mass_err_frac: 0.25, max_radius_err_frac: 0.08, max_radius_re: 4}
    compositions: [rock, water, gas]
    fractions: {rock: [0.01, 0.9], water: [0.05, 0.9], gas: [0.0003, 0.2]}
    model_error: 0.02
    without: []
    refinement: 1
    cells: 25
    priors:
      mu_mr: {log_uniform: [0.5, 10]}
      mu_mw: {log_uniform: [1, 20]}
      mu_mg: {log_uniform: [1, 20]}
      sigma_mr: [0.2, 1.5]
      sigma_mw: [0.2, 1.5]
      sigma_mg: [0.2, 1.5]
      mu_core: [0.05, 0.7]
      sigma_core: [0.05, 0.4]
      mu_wmf: [0.05, 0.9]
      sigma_wmf: [0.05, 0.4]
      mu_log_amf: [-3.5, -0.7]
      sigma_log_amf: [0.12, 1]
      slope_amf: [0, 3]
      ln_water: {normal: [0, 1.5]}
      ln_gas: {normal: [0, 1.5]}
      heat_water: {normal: [0, 3]}
      heat_gas: {normal: [0, 3]}
      f_star: {log_uniform: [0.05, 5]}
      p0_d: {log_uniform: [1, 30]}
      k1: [0.5, 5]
      k2: [-1.5, 1]
      f_other: {log_uniform: [0.001, 0.5]}
      m_ln_mass: {normal: [0, 0.7]}
      m_core: [-0.3, 0.3]
      m_ln_volatile: {normal: [0, 1.5]}
  models:
    full: {}
    steam_only: {compositions: [rock, water]}
    gas_only: {compositions: [rock, gas]}
  # Fitted by `snakemake checks`. A fit's name seeds it, so the first two differ only in that.
  check_models:
    second_seed: {}
    third_seed: {}
    water_2021: {grids: {water: aguichine2021}}
    gas_tang: {grids: {gas: tang2025}}
    low_floors: {fractions: {water: [0.01, 0.9], gas: [0.0001, 0.2]}}
    high_floors: {fractions: {water: [0.2, 0.9], gas: [0.001, 0.2]}}
    tepcat: {catalog: tepcat}
    tepcat_by_guess: {catalog: tepcat, cuts: {max_mass_err_frac: null, max_mass_err_over_guess: 0.4}}
    dr25: {survey: dr25}
    no_ttv:  # DACE does not say how a mass was measured, so this list is model-labelled
      cuts:
        without:
          [K2-146, KOI-142, Kepler-11, Kepler-19, Kepler-23, Kepler-24, Kepler-26, Kepler-36, Kepler-49, Kepler-54,
           Kepler-57, Kepler-60, Kepler-65, Kepler-80, Kepler-105, Kepler-128, Kepler-411, Kepler-1705, TRAPPIST-1, WASP-47]
  truth:
    {mu_mr: 2.0, sigma_mr: 0.9, mu_core: 0.25, sigma_core: 0.15,
     ln_water: -0.5, heat_water: -2.5, mu_mw: 7.0, sigma_mw: 0.6, mu_wmf: 0.45, sigma_wmf: 0.15,
     ln_gas: -0.5, heat_gas: -2.5, mu_mg: 7.0, sigma_mg: 0.6, mu_log_amf: -2.0, sigma_log_amf: 0.4, slope_amf: 1.0,
     f_star: 0.85, p0_d: 7.0, k1: 2.0, k2: 0.0, f_other: 0.03, m_ln_mass: -0.4, m_core: 0.0, m_ln_volatile: 0.0}
  truths:  # a weight of e^-30 is none
    steam_only: {ln_water: 0.2, ln_gas: -30}
    gas_only: {ln_water: -30, ln_gas: 0.2}
    mixed: {}
  datasets: 10

checks:
  datasets: 105  # a rare fit does not converge, and at least 100 must
  period_radius_truth:
    {mu_mr: 2.0, sigma_mr: 1.1, mu_mw: 5.0, sigma_mw: 1.4, mu_wmf: 0.3, sigma_wmf: 0.1, f_star: 0.9, s: 3.0, chi1: 0.9, chi2: 0.3,
     f_none: 0.2, mu_none: 3.5, sigma_none: 0.7}
  density_truth: {core_fraction: 0.3, sigma_R: 0.1}
  density_cases:  # each is laid over density_truth
    narrow: {}
    wide: {core_fraction: 0.25, sigma_R: 0.2}
    narrow_mixture: {water_share: 0.25, gas_share: 0.15}
    wide_mixture: {core_fraction: 0.25, sigma_R: 0.2, water_share: 0.25, gas_share: 0.15}
  density_datasets: 100  # of each case and sample
  density_samples: [dace_m, dace_fgk]
  radius_cuts_re: [1.4, 1.5, 1.6, 1.7, 1.8, 1.9, 2.0, 2.1, 2.2]
  widest_sigma_dex: [0.05, 0.1, 0.5]
  valley_cut: [0.30, -0.11]  # the closest to the paper of 17 cuts that were tried
  alternative_grids: {water: aguichine2021, gas: tang2025}
  grid_models: [rwg_power, rwg_lognormal]
  grid_samples: [luque, dace_m, dace_fgk]
