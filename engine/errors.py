"""The root of every error that a person can act on."""


class KismetError(Exception):
    """Its message is one sentence that names the cause, fit for a terminal or the page."""
