# The same rules on simulated inputs, with no download. Every output is marked as simulated,
# and the scorecard compares with the truth below. It has fewer models and live points than a
# real run, and the same convergence rules.
results: results/demo

simulation:
  period_radius:
    {mu_mr: 2.4, sigma_mr: 0.6, mu_mw: 6.0, sigma_mw: 0.8, mu_wmf: 0.3, sigma_wmf: 0.08, f_star: 0.8, s: 2.5, chi1: 0.85, chi2: 0.3}
  density:
    M: {core_fraction: 0.22, sigma_R: 0.08}
    FGK: {core_fraction: 0.36, sigma_R: 0.08}

dynesty: {live_points: 250}

waterfall:
  models: {II: null, III: null, IV: null, V: null, I_bw025: null, I_bw05: null, I_bw4: null}
  check_models:
    I_free: null
    I_heavy_water: null
    # The analytic gas and steam radii are alike, so gas could otherwise stand in for all water.
    VI_corrected: {priors: {f_gas: [0, 0.3], mu_log_amf: [-1.5, -0.8], sigma_log_amf: [0.1, 0.3]}}
  scatter: [[300, 5], [1000, 5], [10000, 3]]

stellar_type:
  samples: {luque_no_trappist: null, dace_m_no_trappist: null}
  models: {rw_power: null, rg_power: null, rwg_lognormal: null}
  hierarchical_samples: [luque]
  resamples: 300
  permutations: 1000

joint:
  defaults:  # as for Model VI above
    priors: {mu_log_amf: [-1.2, -0.7], sigma_log_amf: [0.12, 0.3], slope_amf: [0, 0.5]}
  truth: {mu_log_amf: -1.0, sigma_log_amf: 0.2, slope_amf: 0.2}
  check_models:
    {second_seed: null, third_seed: null, water_2021: null, gas_tang: null, low_floors: null, high_floors: null,
     tepcat: null, tepcat_by_guess: null, dr25: null, no_ttv: null}
  truths: {steam_only: null, gas_only: null}
  datasets: 1

checks:
  datasets: 1
  density_datasets: 5
  density_cases: {narrow: null, wide_mixture: null}
  density_samples: [dace_fgk]
  widest_sigma_dex: [0.05]
  radius_cuts_re: [1.4, 1.6]
  grid_models: [rwg_power]
  grid_samples: [luque]
