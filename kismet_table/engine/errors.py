"""The root of every error that a person can act on."""


class KismetError(Exception):
    """Its message is one sentence that names the cause, fit for a terminal or the page."""


class BadInput(KismetError):
    """Garbled whatever the state of the game: a seventh face, an unknown box, an impossible score."""


class IllegalMove(KismetError):
    """Well formed, but the rules forbid it now."""
