# Written from the specs by `python -m smallworlds.pipeline.schema`.
$schema: https://json-schema.org/draft/2020-12/schema
additionalProperties: false
description: The smallworlds configuration. config/config.yaml holds the defaults.
properties:
  seed: {description: Each fit's random stream comes from this and its name., minimum: 0, type: integer}
  results: {description: The folder for everything computed., minLength: 1, type: string}
  checkpoint_seconds: {description: How often a fit saves its state., minimum: 0, type: number}
  table_style:
    description: 'The LaTeX of the tables: plain, or for AASTeX.'
    enum: [tabular, deluxetable]
    type: string
  mirror:
    anyOf:
    - {type: string}
    - {type: 'null'}
    description: A folder to copy the inputs from. SMALLWORLDS_MIRROR sets it too.
  manifest:
    anyOf:
    - {type: string}
    - {type: 'null'}
    description: Replaces resources/sources.tsv.
  catalogs: {description: 'The pinned DACE and TEPCat, today''s, or those that a run fetched on a date.',
    pattern: '^(pinned|current|\d{4}-\d\d-\d\d)$', type: string}
  current_urls:
    additionalProperties: {type: string}
    description: Where today's catalogues are.
    type: object
  genesis_source: {$ref: '#/$defs/GenesisSource'}
  download: {$ref: '#/$defs/Download'}
  simulation:
    anyOf:
    - {$ref: '#/$defs/Simulation'}
    - {type: 'null'}
    description: The true parameters of simulated inputs. Null means real data.
  catalog_files:
    description: The file of each planet catalogue that a sample can name.
    patternProperties:
      ^[A-Za-z][A-Za-z0-9_]*$: {type: string}
    type: object
  grid_files:
    additionalProperties:
      items: {type: string}
      type: array
    description: The files that each reader in interiors/grids.py takes.
    type: object
  planets:
    anyOf:
    - {type: string}
    - {type: 'null'}
    description: Your own masses and radii.
  split:
    anyOf:
    - {type: string}
    - {type: 'null'}
    description: COLUMN:VALUE compares your planets below that value with the rest.
  reference:
    anyOf:
    - {type: string}
    - {type: 'null'}
    description: A joint fit that classes planets, in place of the reference population.
  survey_planets:
    anyOf:
    - {type: string}
    - {type: 'null'}
    description: Your own survey's periods and radii.
  survey_stars:
    anyOf:
    - {type: string}
    - {type: 'null'}
    description: The stars that it searched.
  survey_completeness:
    anyOf:
    - {type: string}
    - {type: 'null'}
    description: Its completeness map, in place of the stars.
  survey_stars_searched:
    anyOf:
    - {minimum: 1, type: integer}
    - {type: 'null'}
    description: The number of stars behind that map.
  rock_table:
    anyOf:
    - {type: string}
    - {type: 'null'}
    description: Your own rocky interior models.
  water_table:
    anyOf:
    - {type: string}
    - {type: 'null'}
    description: Your own water-rich interior models.
  gas_table:
    anyOf:
    - {type: string}
    - {type: 'null'}
    description: Your own gas-rich interior models.
  columns:
    additionalProperties:
      additionalProperties:
        anyOf:
        - {type: integer}
        - {type: string}
      type: object
    description: 'By a file''s key, above or in catalog_files: our headers, each with the file''s own.'
    type: object
  genesis:
    anyOf:
    - {type: string}
    - {type: 'null'}
    description: Your own copy of the Genesis library, in place of genesis_source.
  emcee: {$ref: '#/$defs/Emcee'}
  dynesty: {$ref: '#/$defs/Dynesty'}
  surveys: {$ref: '#/$defs/Surveys'}
  waterfall: {$ref: '#/$defs/Waterfall'}
  cuts: {$ref: '#/$defs/Cuts', description: For the DACE samples and your own planets.}
  interiors:
    description: The interior grid of each composition.
    patternProperties:
      ^[A-Za-z][A-Za-z0-9_]*$: {$ref: '#/$defs/InteriorSpec'}
    type: object
  stellar_type: {$ref: '#/$defs/StellarType'}
  joint: {$ref: '#/$defs/Joint'}
  checks: {$ref: '#/$defs/Checks'}
type: object
$defs:
  Checks:
    additionalProperties: false
    properties:
      datasets: {description: Simulated surveys., minimum: 1, type: integer}
      period_radius_truth: {$ref: '#/$defs/SurveyTruth'}
      density_truth: {$ref: '#/$defs/MixtureTruth', description: Every case starts from this.}
      density_cases:
        description: The parent populations of the density recovery.
        patternProperties:
          ^[A-Za-z][A-Za-z0-9_]*$: {$ref: '#/$defs/MixtureTruth'}
        type: object
      density_datasets: {description: Simulated planet samples of each kind., minimum: 1, type: integer}
      density_samples:
        description: The samples that they imitate.
        items: {type: string}
        minItems: 1
        type: array
      radius_cuts_re:
        description: The radius cuts to try.
        items: {exclusiveMinimum: 0, type: number}
        minItems: 1
        type: array
      widest_sigma_dex:
        description: Other upper limits for the prior on the core fractions' dispersion.
        items: {exclusiveMinimum: 0, type: number}
        type: array
      valley_cut:
        description: a and b of another radius cut, log R < a + b log P.
        maxItems: 2
        minItems: 2
        prefixItems:
        - {type: number}
        - {type: number}
        type: array
      alternative_grids:
        additionalProperties: {type: string}
        description: A second grid for each composition.
        type: object
      grid_models:
        description: The models to refit with them.
        items: {type: string}
        minItems: 1
        type: array
      grid_samples:
        description: The samples to refit with them.
        items: {type: string}
        minItems: 1
        type: array
    type: object
  Composition:
    additionalProperties: false
    properties:
      fraction:
        description: The range of its core, water or envelope mass fraction.
        maxItems: 2
        minItems: 2
        prefixItems:
        - {exclusiveMinimum: 0, maximum: 1, type: number}
        - {exclusiveMinimum: 0, maximum: 1, type: number}
        type: array
      mixture_fraction:
        anyOf:
        - maxItems: 2
          minItems: 2
          prefixItems:
          - {exclusiveMinimum: 0, maximum: 1, type: number}
          - {exclusiveMinimum: 0, maximum: 1, type: number}
          type: array
        - {type: 'null'}
        description: 'Its range in a pseudo-likelihood mixture, if that is another: the paper prints one.'
      sigma_dex:
        $comment: '[low, high], {log_uniform: [low, high]} or {normal: [mean, sigma]}'
        description: The prior on a log-normal's dispersion.
        type: [array, object]
      boundary:
        anyOf:
        - {exclusiveMinimum: 0, maximum: 1, type: number}
        - {type: 'null'}
        description: The fraction from which a power law runs.
      min_distance:
        anyOf:
        - {exclusiveMinimum: 0, maximum: 1, type: number}
        - {type: 'null'}
        description: A power law's lower cut-off from there.
      floor:
        anyOf:
        - {exclusiveMinimum: 0, maximum: 1, type: number}
        - {type: 'null'}
        description: In a hierarchical fit, the least fraction that makes a planet one of this class.
    type: object
  Cuts:
    additionalProperties: false
    description: Null lifts a cut.
    properties:
      max_mass_err_frac:
        anyOf:
        - {exclusiveMinimum: 0, maximum: 1, type: number}
        - {type: 'null'}
        description: 'The mean error over the mass: 0.25 is 25%.'
      max_radius_err_frac:
        anyOf:
        - {exclusiveMinimum: 0, maximum: 1, type: number}
        - {type: 'null'}
        description: The mean error over the radius.
      max_radius_re:
        anyOf:
        - {exclusiveMinimum: 0, type: number}
        - {type: 'null'}
        description: Radii must be below it.
      min_teff_k:
        anyOf:
        - {exclusiveMinimum: 0, type: number}
        - {type: 'null'}
        description: The coolest host.
      max_teff_k:
        anyOf:
        - {exclusiveMinimum: 0, type: number}
        - {type: 'null'}
        description: Hosts must be below it.
      without:
        description: Systems to leave out.
        items: {type: string}
        type: array
      max_mass_err_over_guess:
        anyOf:
        - {exclusiveMinimum: 0, type: number}
        - {type: 'null'}
        description: The mass's error over a mass guessed from the radius, which no measured mass can
          bias.
      between:
        additionalProperties:
          maxItems: 2
          minItems: 2
          prefixItems:
          - anyOf:
            - {type: number}
            - {type: 'null'}
          - anyOf:
            - {type: number}
            - {type: 'null'}
          type: array
        description: 'For a column of the catalogue: its least value, and the value that it must be below.'
        type: object
    type: object
  DensityModel:
    additionalProperties: false
    description: A mixture of compositions, for planets with measured masses and radii.
    properties:
      engine:
        description: Literal draws planets for every likelihood call, as the papers do.
        enum: [fast, literal]
        type: string
      draws: {description: The simulated planets that the paper's likelihood stands for., minimum: 100,
        type: integer}
      refinement: {description: Multiplies every quadrature's nodes., maximum: 4, minimum: 1, type: integer}
      priors:
        additionalProperties:
          $comment: '[low, high], {log_uniform: [low, high]} or {normal: [mean, sigma]}'
          type: [array, object]
        description: Priors by parameter.
        type: object
      likelihood:
        description: Set by the section that the model is in.
        enum: [cvm, hierarchical]
        type: string
      compositions:
        description: Keys of stellar_type.compositions.
        items: {pattern: '^[A-Za-z][A-Za-z0-9_]*$', type: string}
        type: array
      ranges:
        description: Changes to those entries, for this model alone.
        patternProperties:
          ^[A-Za-z][A-Za-z0-9_]*$: {$ref: '#/$defs/Composition'}
        type: object
      law:
        description: How each fraction is distributed. lognormal_gamma is in 0.32 minus a volatile's fraction.
        enum: [lognormal, lognormal_gamma, power]
        type: string
      tau: {description: The pseudo-likelihood's sharpness., exclusiveMinimum: 0, type: number}
      log_alpha:
        $comment: '[low, high], {log_uniform: [low, high]} or {normal: [mean, sigma]}'
        description: The prior on log10 of a power law's slope.
        type: [array, object]
      sigma_gamma_dex:
        $comment: '[low, high], {log_uniform: [low, high]} or {normal: [mean, sigma]}'
        description: The prior on the dispersion of a volatile's γ, under lognormal_gamma.
        type: [array, object]
      slope:
        anyOf:
        - $comment: '[low, high], {log_uniform: [low, high]} or {normal: [mean, sigma]}'
          type: [array, object]
        - {type: 'null'}
        description: The prior on d log(mean fraction) / d log(mass).
      unexplained:
        anyOf:
        - $comment: '[low, high], {log_uniform: [low, high]} or {normal: [mean, sigma]}'
          type: [array, object]
        - {type: 'null'}
        description: The prior on f_none, a hierarchical fit's share of planets that no composition explains.
      mass_index:
        anyOf:
        - $comment: '[low, high], {log_uniform: [low, high]} or {normal: [mean, sigma]}'
          type: [array, object]
        - {type: 'null'}
        description: The prior on κ, where dN/dln m ∝ m^κ at the median mass. Null holds it at 0.
    type: [object, 'null']
  Download:
    additionalProperties: false
    properties:
      timeout_s: {description: The longest wait for a server's next bytes., exclusiveMinimum: 0, type: number}
      retries: {description: Further tries after a failed download., minimum: 0, type: integer}
    type: object
  Dynesty:
    additionalProperties: false
    properties:
      live_points: {description: The paper uses 2000. A hierarchical fit takes eight effective samples
          for each., minimum: 50, type: integer}
      dlogz: {description: Sampling stops when ln Z can rise by less., exclusiveMinimum: 0, maximum: 1,
        type: number}
      max_iterations: {description: A fit that has not stopped by then fails., minimum: 1, type: integer}
    type: object
  Emcee:
    additionalProperties: false
    properties:
      walkers: {description: Raised to twice the number of parameters where that is more., minimum: 32,
        type: integer}
      warmup_steps: {description: 'The most steps'' worth of calls in which the proposals adapt, after
          annealing.', minimum: 100, type: integer}
      max_steps: {description: A fit that has not converged by then fails., minimum: 1, type: integer}
      min_autocorrelation_times: {description: The shortest accepted chain., minimum: 50, type: number}
      min_effective_samples: {description: For every parameter., minimum: 1000, type: number}
    type: object
  GenesisSource:
    additionalProperties: false
    properties:
      url: {type: string}
      git_blob: {description: What the file is checked against., pattern: '^[0-9a-f]{40}$', type: string}
    type: object
  HostTruths:
    additionalProperties: false
    properties:
      M: {$ref: '#/$defs/RockyTruth'}
      FGK: {$ref: '#/$defs/RockyTruth'}
    type: object
  InteriorSpec:
    additionalProperties: false
    properties:
      grid: {description: 'A key of grid_files, or ''table'' for the long table in `file`.', type: string}
      file:
        anyOf:
        - {type: string}
        - {type: 'null'}
      naming:
        anyOf:
        - {$ref: '#/$defs/Naming'}
        - {type: 'null'}
        description: Set from the top-level columns.
      age_gyr:
        anyOf:
        - {exclusiveMinimum: 0, type: number}
        - {type: 'null'}
        description: An age that the grid tabulates.
      host:
        anyOf:
        - enum: [M, G]
          type: string
        - {type: 'null'}
        description: The host type of the steam tracks. Null takes each planet's own.
      metallicity:
        anyOf:
        - {exclusiveMinimum: 0, type: number}
        - {type: 'null'}
        description: Of the envelope, in solar units.
      condensed_up_to_k:
        anyOf:
        - {exclusiveMinimum: 0, type: number}
        - {type: 'null'}
        description: Water is condensed up to this temperature.
    type: object
  Joint:
    additionalProperties: false
    properties:
      defaults: {additionalProperties: true, description: Every model starts from these., type: object,
        $ref: '#/$defs/JointModel'}
      models:
        description: full has all three compositions, and steam_only no H/He. Any others are rivals too.
        patternProperties:
          ^[A-Za-z][A-Za-z0-9_]*$: {$ref: '#/$defs/JointModel'}
        type: object
      check_models:
        description: Fitted by the checks target, each beside a copy without H/He.
        patternProperties:
          ^[A-Za-z][A-Za-z0-9_]*$: {$ref: '#/$defs/JointModel'}
        type: object
      truth:
        additionalProperties: {type: number}
        description: The parameters of the recovery check's populations.
        type: object
      truths:
        description: Those populations, each laid over truth.
        patternProperties:
          ^[A-Za-z][A-Za-z0-9_]*$:
            additionalProperties: {type: number}
            type: [object, 'null']
        type: object
      datasets: {description: Simulated from each of them., minimum: 1, type: integer}
    type: object
  JointModel:
    additionalProperties: false
    description: Rock, steam worlds and H/He envelopes, in period, radius and mass. See docs/joint.md.
    properties:
      engine:
        description: Literal draws planets for every likelihood call, as the papers do.
        enum: [fast, literal]
        type: string
      draws: {description: The simulated planets that the paper's likelihood stands for., minimum: 100,
        type: integer}
      refinement: {description: Multiplies every quadrature's nodes., maximum: 4, minimum: 1, type: integer}
      priors:
        additionalProperties:
          $comment: '[low, high], {log_uniform: [low, high]} or {normal: [mean, sigma]}'
          type: [array, object]
        description: Priors by parameter.
        type: object
      survey:
        description: The survey that the workflow fits it to.
        enum: [cks, dr25, own]
        type: string
      catalog: {description: The key of catalog_files that gives it masses., type: string}
      cuts: {$ref: '#/$defs/Cuts', description: What selects the planets of that catalogue.}
      compositions:
        description: Rock, and then water, gas or both.
        items:
          enum: [rock, water, gas]
          type: string
        type: array
      fractions:
        additionalProperties:
          maxItems: 2
          minItems: 2
          prefixItems:
          - {exclusiveMinimum: 0, maximum: 1, type: number}
          - {exclusiveMinimum: 0, maximum: 1, type: number}
          type: array
        description: Each composition's range of core, water or envelope mass fraction.
        type: object
      grids:
        additionalProperties: {type: string}
        description: For a composition, another grid than that of interiors.
        type: object
      model_error: {description: The relative scatter of true radii about the interior models., exclusiveMinimum: 0,
        maximum: 1, type: number}
      without:
        description: Trends to hold at zero.
        items: {type: string}
        type: array
      cells:
        description: Bins in period and in radius for the posterior-predictive checks.
        enum: [5, 10, 20, 25, 50]
        type: integer
    type: [object, 'null']
  MassRanges:
    additionalProperties: false
    properties:
      rock:
        maxItems: 2
        minItems: 2
        prefixItems:
        - {exclusiveMinimum: 0, type: number}
        - {exclusiveMinimum: 0, type: number}
        type: array
      water:
        maxItems: 2
        minItems: 2
        prefixItems:
        - {exclusiveMinimum: 0, type: number}
        - {exclusiveMinimum: 0, type: number}
        type: array
      gas:
        maxItems: 2
        minItems: 2
        prefixItems:
        - {exclusiveMinimum: 0, type: number}
        - {exclusiveMinimum: 0, type: number}
        type: array
    type: object
  MixtureTruth:
    additionalProperties: false
    description: A parent population, in which the planets that are not water or gas are rock.
    properties:
      core_fraction: {description: 'The median, from 0 to 1.', exclusiveMinimum: 0, maximum: 1, type: number}
      sigma_R: {description: 'The dispersion, in dex.', exclusiveMinimum: 0, type: number}
      water_share: {maximum: 0.5, minimum: 0, type: number}
      gas_share: {maximum: 0.5, minimum: 0, type: number}
      water_fraction: {description: The median., exclusiveMinimum: 0, maximum: 1, type: number}
      gas_fraction: {description: The median., exclusiveMinimum: 0, maximum: 1, type: number}
      volatile_sigma_dex: {exclusiveMinimum: 0, type: number}
      median_mass_me: {exclusiveMinimum: 0, type: number}
      sigma_ln_mass: {exclusiveMinimum: 0, type: number}
    type: [object, 'null']
  Naming:
    additionalProperties: false
    description: What the user says of one file's columns.
    properties:
      columns:
        additionalProperties:
          anyOf:
          - {type: integer}
          - {type: string}
        description: For a header of ours, the file's own or its number from 1.
        type: object
      setting: {description: The file's key in the config's columns., type: string}
    type: object
  PeriodLaw:
    additionalProperties: false
    description: dN/dlnP ∝ 1 / ((P/P0)^-k1 + (P/P0)^-k2). Rock gives way to volatiles around P_cen.
    properties:
      p0_d: {exclusiveMinimum: 0, type: number}
      k1: {type: number}
      k2: {type: number}
      p_cen_d: {exclusiveMinimum: 0, type: number}
    type: object
  RockyTruth:
    additionalProperties: false
    description: One rocky log-normal.
    properties:
      core_fraction: {description: 'The median, from 0 to 1.', exclusiveMinimum: 0, maximum: 1, type: number}
      sigma_R: {description: 'The dispersion, in dex.', exclusiveMinimum: 0, type: number}
    type: object
  SampleSpec:
    additionalProperties: false
    properties:
      catalog: {description: 'luque, or a key of catalog_files.', type: string}
      label:
        anyOf:
        - {type: string}
        - {type: 'null'}
        description: Its name in figures.
      hosts:
        anyOf:
        - enum: [M, FGK]
          type: string
        - {type: 'null'}
        description: Keeps one kind of host.
      apply_cuts: {description: Whether the top-level cuts apply., type: boolean}
      cuts: {$ref: '#/$defs/Cuts', description: Further cuts.}
      without:
        description: Systems to leave out.
        items: {type: string}
        type: array
      models:
        anyOf:
        - items: {type: string}
          type: array
        - {type: 'null'}
        description: The models to fit, if not all.
      hierarchical_models:
        anyOf:
        - items: {type: string}
          type: array
        - {type: 'null'}
        description: The hierarchical models to fit, if not the usual ones.
    type: [object, 'null']
  Simulation:
    additionalProperties: false
    properties:
      period_radius: {$ref: '#/$defs/SurveyTruth'}
      density: {$ref: '#/$defs/HostTruths'}
    type: object
  StellarType:
    additionalProperties: false
    properties:
      m_dwarf_below_k: {description: Hosts below it are M and the rest FGK., exclusiveMinimum: 0, type: number}
      min_planets: {description: The smallest sample that is fitted., minimum: 3, type: integer}
      samples:
        description: The planet samples.
        patternProperties:
          ^[A-Za-z][A-Za-z0-9_]*$: {$ref: '#/$defs/SampleSpec'}
        type: object
      compositions:
        description: The range and the priors of each composition.
        patternProperties:
          ^[A-Za-z][A-Za-z0-9_]*$: {$ref: '#/$defs/Composition'}
        type: object
      defaults: {additionalProperties: true, description: Every model starts from these., type: object,
        $ref: '#/$defs/DensityModel'}
      models:
        description: Pseudo-likelihood fits.
        patternProperties:
          ^[A-Za-z][A-Za-z0-9_]*$: {$ref: '#/$defs/DensityModel'}
        type: object
      hierarchical_samples:
        description: The samples that get every hierarchical fit. Others get those that a core fraction
          needs.
        items: {type: string}
        minItems: 1
        type: array
      hierarchical_models:
        description: Fits with a per-planet likelihood.
        patternProperties:
          ^[A-Za-z][A-Za-z0-9_]*$: {$ref: '#/$defs/DensityModel'}
        type: object
      predictive_draws: {description: Posterior-predictive samples behind f_KS and f_AD., minimum: 1,
        type: integer}
      resamples: {description: Resamplings of the systems behind calibrated intervals., minimum: 1, type: integer}
      permutations: {description: Shuffles of the hosts in the permutation test., minimum: 1, type: integer}
    type: object
  SurveyModel:
    additionalProperties: false
    description: Rocky planets, steam worlds and, optionally, H/He envelopes, in period and radius.
    properties:
      engine:
        description: Literal draws planets for every likelihood call, as the papers do.
        enum: [fast, literal]
        type: string
      draws: {description: The simulated planets that the paper's likelihood stands for., minimum: 100,
        type: integer}
      refinement: {description: Multiplies every quadrature's nodes., maximum: 4, minimum: 1, type: integer}
      priors:
        additionalProperties:
          $comment: '[low, high], {log_uniform: [low, high]} or {normal: [mean, sigma]}'
          type: [array, object]
        description: Priors by parameter.
        type: object
      survey:
        description: The survey that the workflow fits it to.
        enum: [cks, dr25, own]
        type: string
      recipe:
        description: See docs/method.md.
        enum: [published, corrected]
        type: string
      wmf: {description: 'The law of the water mass fraction: normal, uniform or bernstein.', type: string}
      wmf_max: {description: Where that law is cut off., exclusiveMinimum: 0, maximum: 1, type: number}
      hosts:
        description: The stars that heat the planets.
        enum: [sun, survey]
        type: string
      hydrogen: {description: Adds a population with H/He envelopes., type: boolean}
      bandwidth: {description: Multiplies Scott's KDE bandwidth., maximum: 8, minimum: 0.1, type: number}
      published_b_cut: {description: The published recipe's cut on impact parameter., exclusiveMinimum: 0,
        maximum: 1, type: number}
      grid_radius_re:
        description: The radii over which it counts expected planets.
        maxItems: 2
        minItems: 2
        prefixItems:
        - {exclusiveMinimum: 0, type: number}
        - {exclusiveMinimum: 0, type: number}
        type: array
      cells:
        description: Blocks along each axis that serve as WAIC's data points.
        enum: [5, 10, 20, 25, 50]
        type: integer
      mass_me: {$ref: '#/$defs/MassRanges', description: The mass range of each population.}
      fixed: {$ref: '#/$defs/PeriodLaw', description: The period law.}
      free:
        description: Those of its parameters to fit instead. The corrected recipe fits them all.
        items:
          enum: [p0_d, k1, k2, p_cen_d]
          type: string
        type: array
    type: [object, 'null']
  SurveySpec:
    additionalProperties: false
    properties:
      period_d:
        description: The periods that were searched and kept.
        maxItems: 2
        minItems: 2
        prefixItems:
        - {exclusiveMinimum: 0, type: number}
        - {exclusiveMinimum: 0, type: number}
        type: array
      radius_re:
        description: The radii that are kept.
        maxItems: 2
        minItems: 2
        prefixItems:
        - {maximum: 16, minimum: 0.3, type: number}
        - {maximum: 16, minimum: 0.3, type: number}
        type: array
      b_cut: {description: The largest impact parameter in the planet list., exclusiveMinimum: 0, maximum: 1,
        type: number}
      stars_searched:
        anyOf:
        - {minimum: 1, type: integer}
        - {type: 'null'}
        description: Needed where there is no table of the stars.
      radius_err_frac: {description: Stands in for a missing radius error., exclusiveMinimum: 0, maximum: 1,
        type: number}
      observed_d: {description: Days of data on each star., exclusiveMinimum: 0, type: number}
    type: object
  SurveyTruth:
    additionalProperties: false
    description: Model I's parameters. f_star counts planets inside the window.
    properties:
      mu_mr: {exclusiveMinimum: 0, type: number}
      sigma_mr: {exclusiveMinimum: 0, type: number}
      mu_mw: {exclusiveMinimum: 0, type: number}
      sigma_mw: {exclusiveMinimum: 0, type: number}
      mu_wmf: {exclusiveMinimum: 0, maximum: 1, type: number}
      sigma_wmf: {exclusiveMinimum: 0, type: number}
      f_star: {exclusiveMinimum: 0, type: number}
      s: {exclusiveMinimum: 0, type: number}
      chi1: {exclusiveMinimum: 0, maximum: 1, type: number}
      chi2: {exclusiveMinimum: 0, maximum: 1, type: number}
      f_none: {description: This and the next two serve only the corrected recipe's recovery check., exclusiveMinimum: 0,
        maximum: 1, type: number}
      mu_none: {exclusiveMinimum: 0, type: number}
      sigma_none: {exclusiveMinimum: 0, type: number}
    type: object
  Surveys:
    additionalProperties: false
    properties:
      cks: {$ref: '#/$defs/SurveySpec'}
      dr25: {$ref: '#/$defs/SurveySpec'}
      own: {$ref: '#/$defs/SurveySpec'}
    type: object
  Waterfall:
    additionalProperties: false
    properties:
      defaults: {additionalProperties: true, description: Every model starts from these., type: object,
        $ref: '#/$defs/SurveyModel'}
      models:
        description: Fitted by default.
        patternProperties:
          ^[A-Za-z][A-Za-z0-9_]*$: {$ref: '#/$defs/SurveyModel'}
        type: object
      check_models:
        description: Fitted by the checks target.
        patternProperties:
          ^[A-Za-z][A-Za-z0-9_]*$: {$ref: '#/$defs/SurveyModel'}
        type: object
      own_models:
        description: Fitted to your own survey, under the corrected recipe.
        patternProperties:
          ^[A-Za-z][A-Za-z0-9_]*$: {$ref: '#/$defs/SurveyModel'}
        type: object
      tepcat_cuts: {$ref: '#/$defs/Cuts', description: The comparison planets of Figures 7 and 8.}
      contour_level: {description: 'The water worlds'' outer contour, over their peak density.', exclusiveMinimum: 0,
        maximum: 1, type: number}
      snowline_au: {description: Genesis bodies that start beyond it are half water., exclusiveMinimum: 0,
        type: number}
      genesis_sets:
        description: The library's migration sets.
        items: {type: string}
        type: array
      scatter:
        description: Figure 2's numbers of simulated planets, each with its repeats.
        items:
          maxItems: 2
          minItems: 2
          prefixItems:
          - {minimum: 100, type: integer}
          - {minimum: 2, type: integer}
          type: array
        minItems: 1
        type: array
    type: object
