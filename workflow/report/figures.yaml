# Each figure's caption, as plain text.
scorecard:
  scorecard: >-
    The papers' numbers, ours by their methods, and ours after correction. Left, Model I's
    parameters. Right, the core mass fraction of each sample, and how significantly it differs
    from that around FGK hosts.
waterfall:
  interiors: >-
    Radius against mass for rock and for planets that are half water, condensed (Zeng et al.
    2019) or as steam (Aguichine et al. 2021). Dotted stretches lie outside the valid grid and
    come from its authors' fit formula.
  scatter: >-
    Repeated calls of the literal likelihood at Model I's posterior median. Diamonds are the
    noise-free likelihood at the same KDE bandwidth, which narrows as planets are added.
  models: >-
    Top, the median and 68% band of each model's water mass fraction. Bottom, each model's ELPD,
    and its cell-by-cell difference from Model I, whose error is far smaller.
  periods: >-
    Top, Model I's rocky planets and water worlds inside the survey's radius window, against
    completeness-corrected planets below and above the radius valley. Bottom, the same two
    populations, each normalised, with the Genesis migration model if its library was given.
  radii: >-
    Model I's radii with 68% bands, before any smoothing or measurement error, against
    completeness-corrected counts for three period limits. Top right, model planets drawn in
    proportion to their detectability, with the observed ones.
  masses: Model I's masses and water mass fractions, with 68% and 95% bands.
  mass_radius: >-
    Model I's detectable planets, coloured by water fraction (top) and as density contours at
    0.01, 0.1, 0.3 and 0.6 of the peak (bottom). A TEPCat planet is water-rich if an error bar
    reaches the dashed contour, rocky if it lies below, and H/He-rich if above.
  mass_function: >-
    Model I's masses against the radial-velocity survey of Howard et al. 2010 and TEPCat. Each
    TEPCat planet is weighted as if CKS had found it, so only that histogram's shape has meaning.
  corner: Model I's posterior, with medians and 68% intervals, and 1σ and 2σ contours.
  predictive: >-
    Detected planets against surveys replicated from the posterior. p is the share of replicates
    that fit worse than the data. The published recipe expects planets outside the radii that
    select the data.
stellar_type:
  interpolation: >-
    Leave-one-out errors of each interior grid, for nearest-neighbour look-up (filled, with its
    central 68% in grey) and for the multilinear look-up that the fits use (line).
  samples: The cumulative distribution of relative density in each sample, with its size.
  rocky: >-
    One rocky population with log-normal core fractions, against the sample. It describes the
    selected planets only; Table 2 has the core fraction with the cuts modelled.
  mixtures: Each mixture's cumulative distribution against the sample, with a predictive band.
  weights: >-
    The share of each composition in each mixture. Thick bars are the pseudo-posterior's 68%,
    and thin ones the calibrated 68%.
  classes: >-
    Planets coloured by their likeliest class in the fullest hierarchical fit, with composition
    curves at 500 K.
  evidence: >-
    Evidence of the hierarchical models over one rocky population, and how it moves when the priors
    on the dispersions or the means keep a half or a quarter of their range.
  narrow_volatiles: >-
    Densities of planets that all have exactly the same water or gas fraction, at the masses and
    temperatures of the first sample and without measurement error. Neither gives a sharp peak.
checks:
  recovery_period_radius: >-
    Model I fitted to simulated CKS surveys of one known population, and of populations drawn from the prior: the bias of the posterior
    median, and how often its intervals hold the truth, against two binomial errors.
  recovery_density: >-
    One rocky population fitted to simulated copies of the DACE samples, with independent planets
    and with one composition for each system.
  hydrogen: Model VI, which adds planets with H/He envelopes, against the observed radii.
  period_law: Occurrence in period with the period law fixed and free.
  dr25: Model I under the corrected recipe on Kepler DR25, which shares planets with CKS.
  radius_cut: >-
    The DACE core fractions as the radius cut moves, with calibrated 68% bands, and the
    significance of their difference.
  grids: Mixture weights with the pseudo-posterior's 68%, under the default and the alternative grids.
