"""The family's key, and the short code that stands in for it. Both last until they are reset."""

import re
import secrets
from collections.abc import Callable

from kismet_table.scorekeeper.storage.settings import KEY_SETTING, Settings

KEY_BYTES = 16
CODE_DIGITS = 8


class FamilyKey:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.on_reset: Callable[[], None] = lambda: None
        match settings.get(KEY_SETTING):
            case {"key": str(secret), "code": str(digits)} if secret and digits:
                self.secret, self._digits = secret, digits
            case _:
                self.reset()

    @property
    def code(self) -> str:
        half = CODE_DIGITS // 2
        return f"{self._digits[:half]} {self._digits[half:]}"

    def link(self, address: str, path: str = "/") -> str:
        return f"{address}{path}?key={self.secret}"

    def opens(self, offered: str | None) -> bool:
        return _same(offered or "", self.secret)

    def matches_code(self, typed: str) -> bool:
        return _same(re.sub(r"[\s-]", "", typed), self._digits)

    def reset(self) -> None:
        """Every device has to join again. If the new key cannot be saved, the old one stands."""
        secret = secrets.token_urlsafe(KEY_BYTES)
        digits = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        self._settings.set(KEY_SETTING, {"key": secret, "code": digits})
        self.secret, self._digits = secret, digits
        self.on_reset()


def _same(offered: str, wanted: str) -> bool:
    return offered.isascii() and secrets.compare_digest(offered, wanted)
