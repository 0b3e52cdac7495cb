# Each figure's caption, as plain text, and its layer: a key of papers/plots/layers.py.
# A waterfall figure of a fit takes its layer from that fit's recipe instead.
scorecard:
  scorecard:
    layer: both
    text: >-
      The papers' numbers, ours by our reading of them, and ours after correction. Left, Model I's
      parameters. Right, the core mass fraction μ_R of each sample, and how significantly it differs
      from that around FGK hosts. A corrected number is withheld if its model is rejected or its
      prior made it; any limit is shown.
joint:
  mass_radius:
    layer: joint
    text: The population in mass and radius, by composition, under the planets whose masses were fitted.
  radii:
    layer: joint
    text: >-
      The distribution of true radii by composition, against the survey's counts, which are corrected
      for completeness but not for measurement error.
  shares:
    layer: joint
    text: Each composition's share of the planets, against radius and against period.
  masses:
    layer: joint
    text: The mass function around the survey's stars, over its periods, by composition.
waterfall:
  interiors:
    layer: reproduced
    text: >-
      Radius against mass for rock and for planets that are half water, condensed (Zeng et al. 2019)
      or as steam (Aguichine et al. 2021). Dotted stretches lie outside the valid grid and come from
      its authors' fit formula.
  scatter:
    layer: reproduced
    text: >-
      Repeated calls of the literal likelihood at the posterior median. Diamonds are the noise-free
      likelihood at the same kernel bandwidth, which narrows as planets are added. The vertical axis
      is linear within 0.5% and logarithmic beyond.
  models:
    layer: reproduced
    text: >-
      Top, the median and 68% band of each model's water mass fraction. Bottom, each model's
      expected log predictive density by the widely applicable information criterion (WAIC) and by
      Pareto-smoothed leave-one-out (PSIS-LOO), and its cell-by-cell difference from the reference
      model, whose error is far smaller.
  periods:
    layer: corrected
    text: >-
      The model's planets inside the survey's radius window, with 68% bands, against
      completeness-corrected planets below (super-Earths) and above (sub-Neptunes) the radius
      valley. Both assume the same cut on impact parameter.
      Planets too hot for their interior models count as unexplained.
  genesis:
    layer: reproduced
    text: >-
      Top: The model's planets inside the survey's radius window, with 68% bands, against
      completeness-corrected planets below (super-Earths) and above (sub-Neptunes) the radius
      valley. Both assume the same cut on impact parameter. Bottom: rocky planets and water worlds
      of any radius, each normalised, with the Genesis migration model as dashed histograms if its
      library could be had.
  radii:
    layer: reproduced
    text: >-
      The model's radii with 68% bands, before any smoothing or measurement error, against
      completeness-corrected counts under the same cut on impact parameter. Under the published
      recipe, the lower panels' model and points are each scaled to their peak. Top right, model
      planets drawn in proportion to their detectability, with the observed ones.
  masses:
    layer: reproduced
    text: >-
      The model's masses and water mass fractions, with 68% and 95% bands. Unexplained planets,
      where the model has them, have no mass and are left out.
  mass_radius:
    layer: reproduced
    text: >-
      The model's detectable planets, with water worlds coloured by water fraction (top), and as
      density contours at 0.01, 0.1, 0.3 and 0.6 of the peak (bottom). A TEPCat planet is water-rich
      if an error bar reaches the dashed contour, rocky if it lies below, and H/He-rich if above.
  mass_function:
    layer: reproduced
    text: >-
      The model's masses, with 68% bands, against the radial-velocity survey of Howard et al. 2010
      and TEPCat. Each TEPCat planet is weighted as if CKS had found it, so only that histogram's
      shape has meaning. Points are shifted within their bins for clarity.
  corner:
    layer: reproduced
    text: >-
      The posterior, with medians and 68% intervals, and contours that hold 39% and 86% (1σ and 2σ).
      The key defines each symbol. The transition is that from rocky planets at short periods to
      volatile-rich ones at long periods.
  predictive:
    layer: both
    text: >-
      Detected planets against surveys replicated from the posterior. p is the share of replicates
      that fit worse than the data. Our reading of the paper, where shown, expects planets outside
      the radii that select the data.
stellar_type:
  interpolation:
    layer: interiors
    text: >-
      Leave-one-out errors of each interior grid, for nearest-neighbour look-up (filled, with its
      central 68% in grey) and for the multilinear look-up that the fits use (line).
  samples:
    layer: data
    text: >-
      The cumulative distribution of relative density in each sample, with its size. ρ_ratio is a
      planet's density over that of Earth-like rock of the same mass.
  rocky:
    layer: selected
    text: >-
      One rocky population with log-normal core mass fractions about μ_R, against the sample. Table
      2 has the core fraction with the cuts modelled. ρ_ratio is a planet's density over that of
      Earth-like rock of the same mass. f_KS and f_AD are the shares of the model's samples that the
      Kolmogorov-Smirnov and Anderson-Darling tests reject at 5%.
  mixtures:
    layer: selected
    text: >-
      Each mixture's cumulative distribution against the sample, with a predictive band. ρ_ratio is
      a planet's density over that of Earth-like rock of the same mass. f_KS and f_AD are the shares
      of the model's samples that the Kolmogorov-Smirnov and Anderson-Darling tests reject at 5%.
  weights:
    layer: selected
    text: >-
      The share of each composition in each mixture. Thick bars are the pseudo-posterior's 68%, and
      thin ones the calibrated 68%. A triangle is a 95% limit, where a share is withheld. A rejected
      mixture does not describe its sample.
  classes:
    layer: joint
    text: >-
      Planets marked by their likeliest class under the reference population, with composition
      curves at 500 K. An unexplained planet fits none of the compositions.
  evidence:
    layer: corrected
    text: >-
      The natural logarithm of each hierarchical model's evidence over that of the first accepted
      model, and how it moves when the priors on the dispersions or the means keep a half or a
      quarter of their range. Rejected models are not compared, and a point is left out where too
      few samples lie in the narrower prior.
  narrow_volatiles:
    layer: reproduced
    text: >-
      The low-density planets, and what the best single water or H/He fraction predicts for each at
      its own mass and temperature. ρ_ratio is a planet's density over that of Earth-like rock of
      the same mass.
checks:
  recovery_period_radius:
    layer: both
    text: >-
      Model I fitted to simulated CKS surveys of one known population, and of populations drawn from
      the prior: the bias of the posterior median, and how often its intervals hold the truth,
      against two binomial errors.
  recovery_density:
    layer: both
    text: >-
      The core mass fraction μ_R fitted to simulated samples with the DACE cuts: by our reading of
      the paper, with its errors calibrated, and with the cuts modelled. The true core fractions are
      narrow or wide in spread, and a mixture adds water and gas planets.
  hydrogen:
    layer: corrected
    text: >-
      Model VI, which adds planets with H/He envelopes, against the observed radii, with 68% bands.
  period_law:
    layer: both
    text: >-
      Occurrence in period with the period law fixed and free, with 68% bands. Models that assume
      another cut on impact parameter are scaled to that of the points.
  dr25:
    layer: corrected
    text: >-
      Model I on Kepler DR25, which shares planets with CKS, with 68% bands.
  radius_cut:
    layer: both
    text: >-
      The DACE core mass fractions as the radius cut moves, with 68% intervals, and the significance
      of their difference.
  grids:
    layer: selected
    text: >-
      Mixture weights with the pseudo-posterior's 68%, under the default and the alternative grids.
  choices:
    layer: both
    text: >-
      How each headline moves with each of our choices.
  joint_predictive:
    layer: joint
    text: >-
      Posterior-predictive checks of the joint fit: detections in period and in radius, the depth of
      the radius valley, and each measured mass among those predicted for its radius. A p below
      0.01 rejects the model.
