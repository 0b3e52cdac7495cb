"""The samplers' settings."""

from typing import Annotated

from pydantic import Field

from smallworlds.spec import Count, Fraction, Spec


class Emcee(Spec):
    walkers: Annotated[int, Field(ge=32)]
    """Raised to twice the number of parameters where that is more."""
    warmup_steps: Annotated[int, Field(ge=100)]
    """The most steps' worth of calls in which the proposals adapt, after annealing."""
    max_steps: Count
    """A fit that has not converged by then fails."""
    min_autocorrelation_times: Annotated[float, Field(ge=50)]
    """The shortest accepted chain."""
    min_effective_samples: Annotated[float, Field(ge=1000)]
    """For every parameter."""


class Dynesty(Spec):
    live_points: Annotated[int, Field(ge=50)]
    """The paper uses 2000. A hierarchical fit takes eight effective samples for each."""
    dlogz: Fraction
    """Sampling stops when ln Z can rise by less."""
    max_iterations: Count
    """A fit that has not stopped by then fails."""
