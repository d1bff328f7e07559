"""Kismet with real dice: score a roll, get exact advice, read a picture."""

import importlib
from typing import TYPE_CHECKING

from kismet_table.engine.errors import KismetError

if TYPE_CHECKING:
    from kismet_table.api.reading import Die, Reading, read_picture
    from kismet_table.api.scoring import Option, advise, score

__all__ = ["Die", "KismetError", "Option", "Reading", "advise", "read_picture", "score"]


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> object:
    """Loads a name on first use, so that scoring a roll never waits for OpenCV."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = "scoring" if name in ("Option", "advise", "score") else "reading"
    return getattr(importlib.import_module(f"{__name__}.api.{module}"), name)
