"""Why the table refuses a request. A refused request changes nothing."""

from kismet_table.engine.errors import KismetError


class Malformed(KismetError):
    """The request would make no sense in any game."""


class Conflict(KismetError):
    """The request does not fit the table as it is now."""


class NotFound(KismetError):
    """No saved game has that id."""


class NotSaved(KismetError):
    """The disk would not take a change, so it was not made."""


class Overtaken(Conflict, NotSaved):
    """Another process has carried the game further than the table knew."""


class UnusableDatabase(KismetError):
    """The saved games cannot be opened, and were left as they are."""
