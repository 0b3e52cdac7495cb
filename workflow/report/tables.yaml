# Each table's caption, as plain text. It names the layer, and must hold for a user's own data too.
# Symbols and marks are explained under the table, from the glossary in papers/labels.py.
joint:
  parameters: The joint population's parameters, as posterior medians and 68% intervals. Joint layer.
  comparison: >-
    The joint population against its rivals, by leaving out whole planetary systems, with each
    fit's convergence and its posterior-predictive checks. Joint layer.
  occurrence: >-
    Planets per star by period, true radius and composition, with 68% intervals. Thin envelopes
    mimic steam, so those two have only 95% limits. Joint layer.
  headlines: The numbers to quote, with 68% intervals. Joint layer.
waterfall:
  parameters: >-
    Posterior medians and 68% intervals of the period-radius models. The Reproduced layer, the
    default for CKS, is our reading of the paper: it extrapolates the interior models and is biased.
    Any other survey is fitted in the Corrected layer.
  corrected: >-
    Posterior medians and 68% intervals of Model I in both layers: Reproduced (our reading of the
    paper) and Corrected, which counts only the planets inside the survey's window, fits the period
    law and stays inside the interior models.
  elpd: >-
    Predictive accuracy over period-radius cells. Models are compared only within a layer:
    Reproduced (our reading of the paper) or Corrected.
  bandwidth: >-
    Posterior medians and 68% intervals of Model I at multiples of Scott's bandwidth for the kernel
    density estimate. Reproduced layer (our reading of the paper).
  convergence: &convergence >-
    Diagnostics of each chain's worst parameter, and each model's checks, by layer: Reproduced (our
    reading of the paper) or Corrected.
  classes: >-
    TEPCat planets of Sun-like stars, classed by Model I's water-world contour. The classes depend
    on the contour's level, which is our choice. Reproduced layer (our reading of the paper).
  cuts: &cuts >-
    The catalogue rows that each cut removed, in the order applied. The Reproduced and Corrected
    layers use the same samples.
stellar_type:
  priors: >-
    Priors and composition ranges of the density models, in both layers: Reproduced (our reading of
    the paper) and Corrected. Where a grid cannot reach a limit that was asked for, the fit uses the
    narrower range.
  rocky: >-
    The core mass fraction of rocky planets, as posterior medians and 68% intervals, in both layers.
    Quote the Corrected value. The Reproduced layer (our reading of the paper) fits one rocky
    log-normal and describes only the selected planets; its evidence comes from a pseudo-likelihood
    and gives no Bayes factor.
  mixtures: >-
    Mixture fits, as posterior medians and 68% intervals. Reproduced layer (our reading of the
    paper), which ignores the cuts. The intervals and the evidence come from a pseudo-likelihood, so
    they are not sampling errors and give no Bayes factor. The CSV file adds calibrated intervals.
    In the printed ranges rock starts at an Earth-like core, so lighter rock counts as water or gas.
  sample: >-
    The planets of the sample, with 1σ errors. The Reproduced and Corrected layers use the same
    planets.
  host_types: >-
    The core mass fraction around FGK hosts minus that of each M sample, in percentage points.
    Quote the Corrected layer, which models the cuts. The Reproduced layer (our reading of the
    paper), where it is shown, ignores them.
  hierarchical: >-
    Hierarchical fits, as posterior medians and 68% intervals, with true evidences. Corrected layer,
    which models the cuts.
  classes: >-
    Each planet's probability of each composition under the reference population, whether or not
    the cuts let it be fitted. Joint layer.
  split: >-
    The two sides of the split, with 68% intervals. The error of a difference allows for planets
    that share a star. Corrected layer.
  cuts: *cuts
  interpolation: >-
    Leave-one-out errors in relative density of the interior grids, which the Reproduced and
    Corrected layers share.
  coverage: >-
    The number of planets outside each interior grid, which cannot have its composition, and of
    those for which it is continued beyond its edge. The Reproduced and Corrected layers share the
    grids.
checks:
  recovery_period_radius: >-
    Model I fitted to simulated CKS surveys of one known population, and of populations drawn from
    the prior, in both layers: Reproduced (our reading of the paper) and Corrected.
  recovery_density: >-
    The core mass fraction recovered from simulated populations that went through each sample's
    cuts, in both layers: Reproduced (our reading of the paper, also with errors calibrated by
    resampling) and Corrected, which models the cuts.
  hydrogen: >-
    Model VI, which adds planets with H/He envelopes (Corrected layer), beside Model I in both
    layers: Reproduced (our reading of the paper) and Corrected. Posterior medians and 68% intervals.
  period_law: >-
    Model I with the period law fixed and free, in both layers: Reproduced (our reading of the
    paper) and Corrected. Posterior medians and 68% intervals.
  dr25: >-
    Model I on CKS and on Kepler DR25, as posterior medians and 68% intervals. Corrected layer. For
    DR25 we assume 5% radius errors, no cut on impact parameter, white noise and 1,280 days of data;
    its periods start at 3 d.
  radius_cut: >-
    Core mass fractions around FGK and M hosts against the radius cut, in both layers: Corrected and
    Reproduced (our reading of the paper). A Corrected value is withheld if its fit is rejected or
    its prior sets it.
  grids: >-
    Mixture weights under the default and the alternative interior grids, as posterior medians and
    68% intervals. Reproduced layer (our reading of the paper).
  convergence: *convergence
  choices: >-
    How each headline moves with each of our choices, in both layers: Reproduced (our reading of the
    paper) and Corrected. The M hosts are DACE's. The density fits use quadrature or importance
    sampling, so their defaults differ from the main fits' by sampling noise.
  joint_recovery: >-
    The limits of the joint fit in data simulated from known populations, with both selections
    applied. Shares and limits are means over the data sets. Each limit should hold in at least 95%
    of them. Joint layer.
  joint_choices: >-
    How the joint fit's conclusions move with the seed, the interior grids, the class floors and the
    data. Mean log likelihoods can be compared only between fits of the same data. Joint layer.
