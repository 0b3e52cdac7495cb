$schema: https://json-schema.org/draft/2020-12/schema
description: The smallworlds configuration. config/config.yaml holds the defaults.
type: object
additionalProperties: false
properties:
  seed: {type: integer, minimum: 0, description: Each fit's random stream comes from this and its name.}
  results: {type: string, minLength: 1, description: The folder for everything computed.}
  checkpoint_seconds: {type: number, minimum: 0, description: How often a fit saves its state.}
  mirror: {$ref: "#/$defs/path", description: A folder to copy the inputs from. SMALLWORLDS_MIRROR sets it too.}
  manifest: {$ref: "#/$defs/path", description: Replaces resources/sources.tsv.}
  catalogs:
    type: string
    pattern: '^(pinned|current|\d{4}-\d\d-\d\d)$'
    description: The pinned DACE and TEPCat, today's, or those that a run fetched on a date.
  current_urls: {type: object, additionalProperties: {type: string}, description: Where today's catalogues are.}
  download:
    type: object
    additionalProperties: false
    properties:
      timeout_s: {$ref: "#/$defs/positive", description: The longest wait for a server's next bytes.}
      retries: {type: integer, minimum: 0, description: Further tries after a failed download.}
  simulation:
    type: [object, "null"]
    description: The true parameters of simulated inputs. Null means real data.
    additionalProperties: false
    required: [period_radius, density]
    properties:
      period_radius: {$ref: "#/$defs/period_radius_truth"}
      density:
        type: object
        additionalProperties: false
        required: [M, FGK]
        properties: {M: {$ref: "#/$defs/density_truth"}, FGK: {$ref: "#/$defs/density_truth"}}
  catalog_files:
    type: object
    description: The file of each planet catalogue that a sample can name.
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties: {type: string}
  grid_files:
    type: object
    description: The files that each reader in interiors/grids.py takes.
    additionalProperties: {type: array, items: {type: string}}
  planets: {$ref: "#/$defs/path", description: Your own masses and radii.}
  survey_planets: {$ref: "#/$defs/path", description: Your own survey's periods and radii.}
  survey_stars: {$ref: "#/$defs/path", description: The stars that it searched.}
  survey_completeness: {$ref: "#/$defs/path", description: "Its completeness map, in place of the stars."}
  survey_stars_searched: {type: [integer, "null"], minimum: 1, description: The number of stars behind that map.}
  rock_table: {$ref: "#/$defs/path", description: Your own rocky interior models.}
  water_table: {$ref: "#/$defs/path", description: Your own water-rich interior models.}
  gas_table: {$ref: "#/$defs/path", description: Your own gas-rich interior models.}
  genesis: {$ref: "#/$defs/path", description: "The Genesis library, for waterfall Figure 4."}
  emcee:
    type: object
    additionalProperties: false
    properties:
      walkers: {type: integer, minimum: 32, description: At least twice the number of parameters.}
      warmup_steps: {type: integer, minimum: 100, description: Discarded steps in which the proposal adapts.}
      max_steps: {$ref: "#/$defs/count", description: A fit that has not converged by then fails.}
      min_autocorrelation_times: {type: number, minimum: 50, description: The shortest accepted chain.}
      min_effective_samples: {type: number, minimum: 1000, description: For every parameter.}
  dynesty:
    type: object
    additionalProperties: false
    properties:
      live_points: {type: integer, minimum: 50, description: The paper uses 2000.}
      dlogz: {type: number, exclusiveMinimum: 0, maximum: 1, description: Sampling stops when ln Z can rise by less.}
      max_iterations: {$ref: "#/$defs/count", description: A fit that has not stopped by then fails.}
  surveys:
    type: object
    additionalProperties: false
    properties: {cks: {$ref: "#/$defs/survey"}, dr25: {$ref: "#/$defs/survey"}, own: {$ref: "#/$defs/survey"}}
  waterfall:
    type: object
    additionalProperties: false
    properties:
      defaults: {$ref: "#/$defs/period_radius_model", type: object}
      models: {$ref: "#/$defs/period_radius_models", description: Fitted by default.}
      check_models: {$ref: "#/$defs/period_radius_models", description: Fitted by the checks target.}
      own_models: {$ref: "#/$defs/period_radius_models", description: Fitted to your own survey.}
      tepcat_cuts: {$ref: "#/$defs/cuts", description: The comparison planets of Figures 7 and 8.}
      contour_level: {$ref: "#/$defs/fraction", description: "The water worlds' outer contour, over their peak density."}
      snowline_au: {$ref: "#/$defs/positive", description: Genesis bodies that start beyond it are half water.}
      genesis_sets: {type: array, items: {type: string}, description: The library's migration sets.}
      scatter:
        type: array
        minItems: 1
        description: Figure 2's numbers of simulated planets, each with its repeats.
        items: {type: array, minItems: 2, maxItems: 2, items: {type: integer, minimum: 2}}
  cuts: {$ref: "#/$defs/cuts", description: For the DACE samples and your own planets.}
  interiors:
    type: object
    description: The interior grid of each composition.
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties:
      type: object
      additionalProperties: false
      required: [grid]
      properties:
        grid: {type: string, description: "A key of grid_files, or 'table' for the long table in `file`."}
        file: {type: string}
        age_gyr: {$ref: "#/$defs/positive", description: An age that the grid tabulates.}
        host: {enum: [M, G], description: The host type of the steam tracks.}
        metallicity: {$ref: "#/$defs/positive", description: "Of the envelope, in solar units."}
        condensed_up_to_k: {$ref: "#/$defs/positive", description: Water is condensed up to this temperature.}
  stellar_type:
    type: object
    additionalProperties: false
    properties:
      m_dwarf_below_k: {$ref: "#/$defs/positive", description: Hosts below it are M and the rest FGK.}
      min_planets: {type: integer, minimum: 3, description: The smallest sample that is fitted.}
      samples:
        type: object
        propertyNames: {$ref: "#/$defs/name"}
        additionalProperties:
          type: [object, "null"]
          additionalProperties: false
          required: [catalog]
          properties:
            label: {type: string, description: Its name in figures.}
            catalog: {type: string, description: "luque, or a key of catalog_files."}
            hosts: {enum: [M, FGK], description: Keeps one kind of host.}
            apply_cuts: {type: boolean, description: Whether the top-level cuts apply.}
            cuts: {$ref: "#/$defs/cuts", description: Further cuts.}
            without: {type: array, items: {type: string}, description: Systems to leave out.}
            models: {type: array, items: {type: string}, description: "The models to fit, if not all."}
      compositions:
        type: object
        additionalProperties:
          type: object
          additionalProperties: false
          required: [fraction, sigma_dex]
          dependentRequired: {boundary: [min_distance]}
          properties:
            fraction: {$ref: "#/$defs/range", items: {$ref: "#/$defs/fraction"}, description: The range of its mass fraction.}
            sigma_dex: {$ref: "#/$defs/positive_range", description: The prior on a log-normal's dispersion.}
            boundary: {$ref: "#/$defs/fraction", description: The fraction from which a power law runs.}
            min_distance: {$ref: "#/$defs/fraction", description: A power law's lower cut-off from there.}
      defaults: {$ref: "#/$defs/density_model", type: object}
      models:
        type: object
        description: Pseudo-likelihood fits.
        propertyNames: {$ref: "#/$defs/name"}
        additionalProperties: {$ref: "#/$defs/density_model", required: [compositions, law]}
      hierarchical_samples: {type: array, minItems: 1, items: {type: string}, description: The samples that get hierarchical fits.}
      hierarchical_models:
        type: object
        description: Fits with a per-planet likelihood.
        propertyNames: {$ref: "#/$defs/name"}
        additionalProperties: {$ref: "#/$defs/density_model", required: [compositions]}
      predictive_draws: {$ref: "#/$defs/count", description: Posterior-predictive samples behind f_KS and f_AD.}
      resamples: {$ref: "#/$defs/count", description: Resamplings of the systems behind calibrated intervals.}
      permutations: {$ref: "#/$defs/count", description: Shuffles of the hosts in the permutation test.}
  checks:
    type: object
    additionalProperties: false
    properties:
      datasets: {$ref: "#/$defs/count", description: Simulated surveys.}
      period_radius_truth: {$ref: "#/$defs/period_radius_truth"}
      density_truth: {$ref: "#/$defs/density_truth"}
      density_datasets: {$ref: "#/$defs/count", description: Simulated planet samples of each kind.}
      density_samples: {type: array, minItems: 1, items: {type: string}, description: The samples that they imitate.}
      radius_cuts_re: {type: array, minItems: 1, items: {$ref: "#/$defs/positive"}, description: The radius cuts to try.}
      alternative_grids: {type: object, additionalProperties: {type: string}, description: A second grid for each composition.}
      grid_models: {type: array, minItems: 1, items: {type: string}, description: The models to refit with them.}
      grid_samples: {type: array, minItems: 1, items: {type: string}, description: The samples to refit with them.}

$defs:
  name: {pattern: "^[A-Za-z][A-Za-z0-9_]*$"}
  path: {type: [string, "null"]}
  count: {type: integer, minimum: 1}
  positive: {type: number, exclusiveMinimum: 0}
  fraction: {type: number, exclusiveMinimum: 0, maximum: 1}
  limit: {type: [number, "null"], exclusiveMinimum: 0}
  range: {type: array, minItems: 2, maxItems: 2, items: {type: number}, ascending: true}
  positive_range: {$ref: "#/$defs/range", items: {exclusiveMinimum: 0}}
  unit_range: {$ref: "#/$defs/range", items: {minimum: 0, maximum: 1}}
  cuts:
    type: object
    additionalProperties: false
    properties:
      max_mass_err_frac: {$ref: "#/$defs/limit", description: The mean error over the mass. Null lifts a cut.}
      max_radius_err_frac: {$ref: "#/$defs/limit", description: The mean error over the radius.}
      max_radius_re: {$ref: "#/$defs/limit", description: Radii must be below it.}
      min_teff_k: {$ref: "#/$defs/limit", description: The coolest host.}
      max_teff_k: {$ref: "#/$defs/limit", description: Hosts must be below it.}
  survey:
    type: object
    additionalProperties: false
    properties:
      period_d: {$ref: "#/$defs/positive_range", description: The periods that were searched and kept.}
      radius_re: {$ref: "#/$defs/range", items: {minimum: 0.3, maximum: 16}, description: The radii that are kept.}
      b_cut: {$ref: "#/$defs/fraction", description: The largest impact parameter in the planet list.}
      stars_searched: {$ref: "#/$defs/count"}
      radius_err_frac: {$ref: "#/$defs/fraction", description: Stands in for a missing radius error.}
      observed_d: {$ref: "#/$defs/positive", description: Days of data on each star.}
  period_radius_truth:
    type: object
    description: Model I's parameters. f_star counts planets inside the window.
    propertyNames: {enum: [mu_mr, sigma_mr, mu_mw, sigma_mw, mu_wmf, sigma_wmf, f_star, s, chi1, chi2]}
    minProperties: 10
    additionalProperties: {$ref: "#/$defs/positive"}
  density_truth:
    type: object
    description: One rocky log-normal, with its median core fraction and its dispersion in dex.
    additionalProperties: false
    required: [mu_R, sigma_R]
    properties: {mu_R: {$ref: "#/$defs/fraction"}, sigma_R: {$ref: "#/$defs/positive"}}
  period_radius_models:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties: {$ref: "#/$defs/period_radius_model"}
  period_radius_model:
    type: [object, "null"]
    additionalProperties: false
    properties:
      survey: {enum: [cks, dr25]}
      recipe: {enum: [published, corrected], description: See docs/method.md.}
      engine: {enum: [fast, literal], description: Literal draws planets for every call of the published recipe.}
      wmf: {type: string, description: "The law of the water mass fraction: normal, uniform or bernstein."}
      wmf_max: {$ref: "#/$defs/fraction", description: Where that law is cut off.}
      hosts: {enum: [sun, survey], description: The stars that heat the planets.}
      hydrogen: {type: boolean, description: Adds a population with H/He envelopes.}
      bandwidth: {type: number, minimum: 0.1, maximum: 8, description: Multiplies Scott's KDE bandwidth.}
      draws: {type: integer, minimum: 100, description: The simulated planets that the KDE stands for.}
      published_b_cut: {$ref: "#/$defs/fraction", description: The published recipe's cut on impact parameter.}
      grid_radius_re: {$ref: "#/$defs/positive_range", description: The radii over which it counts expected planets.}
      refinement: {type: integer, minimum: 1, maximum: 4, description: Multiplies every quadrature's nodes.}
      cells: {enum: [5, 10, 20, 25, 50], description: Blocks along each axis that serve as WAIC's data points.}
      mass_me:
        type: object
        description: The mass range of each population.
        propertyNames: {enum: [rock, water, gas]}
        additionalProperties: {$ref: "#/$defs/positive_range"}
      fixed:
        type: object
        description: The period law.
        additionalProperties: false
        properties: {p0_d: {$ref: "#/$defs/positive"}, k1: {type: number}, k2: {type: number}, p_cen_d: {$ref: "#/$defs/positive"}}
      free: {type: array, uniqueItems: true, items: {enum: [p0_d, k1, k2, p_cen_d]}, description: Those to fit instead.}
      priors:
        type: object
        description: The limits of each uniform prior.
        additionalProperties: {$ref: "#/$defs/range"}
        properties:
          s: {$ref: "#/$defs/range", items: {exclusiveMinimum: 1}}
        patternProperties:
          "^(mu_m.|sigma_.*|f_star|p0_d|p_cen_d)$": {$ref: "#/$defs/positive_range"}
          "^(chi.|beta.|f_gas|(mu|a|b)_wmf)$": {$ref: "#/$defs/unit_range"}
  density_model:
    type: [object, "null"]
    additionalProperties: false
    properties:
      compositions: {type: array, minItems: 1, uniqueItems: true, items: {type: string}}
      law: {enum: [lognormal, power]}
      engine: {enum: [fast, literal], description: Literal draws planets for every call of the pseudo-likelihood.}
      tau: {$ref: "#/$defs/positive", description: The pseudo-likelihood's sharpness.}
      draws: {type: integer, minimum: 100, description: The simulated planets that it stands for.}
      refinement: {type: integer, minimum: 1, maximum: 4, description: Multiplies every quadrature's nodes.}
      log_alpha: {$ref: "#/$defs/range", items: {maximum: 3}, description: The prior on log10 of a power law's slope.}
      slope: {anyOf: [{$ref: "#/$defs/range"}, {type: "null"}], description: The prior on d log(mean fraction) / d log(mass).}
