"""The exceptions that users see, without a traceback."""


class UserError(ValueError):
    """A problem that the user can act on: bad input, a failed download, an unconverged fit."""


class NotConverged(UserError):
    """A sampler reached its cap."""
