"""The shape of everything that the table reports or keeps as JSON."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

Json: TypeAlias = "Mapping[str, Json] | Sequence[Json] | str | float | bool | None"
View: TypeAlias = dict[str, Json]
