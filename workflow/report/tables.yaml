# Each table's caption, as plain text.
waterfall:
  parameters: >-
    Posterior medians and 68% intervals; masses are in Earth units. A dagger marks a posterior
    that presses against its prior. For CKS these use the published recipe, which is biased:
    Table 1b has the corrected values. Your own survey always uses the corrected recipe.
  corrected: >-
    Model I under the published and the corrected recipe. The first counts every simulated planet
    in its occurrence rate, and the second only those inside the survey's window.
  elpd: Predictive accuracy over period-radius cells, and paired differences from the reference model.
  bandwidth: Model I at multiples of Scott's KDE bandwidth, with WAIC differences from the baseline.
  convergence: >-
    Diagnostics of each chain's worst parameter, the share of water worlds whose radii are
    extrapolated, and the parameters that press against a prior.
  classes: TEPCat planets of Sun-like stars, classed by Model I's water-world contour.
  cuts: The rows that each cut removed.
stellar_type:
  priors: Priors and composition ranges, which are our choices. Logarithms are base 10.
  rocky: >-
    One rocky log-normal population; core fractions and rejection rates are in per cent. Quote
    the core fraction with the cuts modelled: the other columns describe only the selected
    planets. Z is a pseudo-evidence and gives no Bayes factor.
  mixtures: >-
    Mixture fits; mean fractions and rejection rates are in per cent. A dagger marks a posterior
    that presses against its prior. Z is a pseudo-evidence and gives no Bayes factor.
  sample: The planets of the sample.
  host_types: >-
    The core fraction around FGK hosts minus that of each M sample, in percentage points, with its
    significance by the paper's formula, after calibration, and by two tests.
  hierarchical: >-
    Hierarchical fits with true evidences, also under priors narrowed to a half and a quarter.
    A dash means that too few points remain under the narrowed prior.
  classes: Each planet's probability of each composition in the fullest hierarchical fit.
  cuts: The rows that each cut removed.
  interpolation: Leave-one-out errors in relative density.
  coverage: Planets outside a grid, which cannot have its composition, and those in its continuation.
checks:
  recovery_period_radius: >-
    Model I fitted to simulated CKS surveys of one known population, and of populations drawn from the prior: the bias of the posterior
    median, and how often its intervals hold the truth, against two binomial errors.
  recovery_density: >-
    One rocky population fitted to simulated copies of the DACE samples, with independent planets
    and with one composition for each system.
  hydrogen: >-
    Model VI, with its ELPD against Model I of the same recipe. The H/He share is the per cent of planets of 1.8
    to 4 Earth radii that have envelopes.
  period_law: Model I with the period law fixed and free.
  dr25: >-
    Model I on CKS and on DR25. For DR25 we assume 5% radius errors, no cut on impact parameter,
    white noise and 1,280 days of data; its periods start at 3 d.
  radius_cut: Core fractions in per cent, and their difference in σ, against the radius cut.
  grids: Mixture weights under the default and the alternative grids.
  convergence: Diagnostics of each chain's worst parameter.
