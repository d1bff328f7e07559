"""Chromium as a stand-in for a family's tablets, for the benchmarks and the tests."""

import shutil

from playwright.sync_api import Browser, Playwright

# Not localhost, which is a secure context and would hide what a real tablet lacks.
HOST = "table.test"

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = (
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
)
# Fewer processes, and no toolbar to draw. A Chromium that does not know one of these ignores it.
FRUGAL = (
    "--kiosk",
    "--disable-gpu",
    "--in-process-gpu",
    "--disable-software-rasterizer",
    "--disable-site-isolation-trials",
    "--enable-features=NetworkServiceInProcess2",
    "--disable-features=RenderDocument,BackForwardCache,PaintHolding,Translate,OptimizationHints,MediaRouter,"
    "HttpsUpgrades,AutofillServerCommunication,InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,"
    "WebUIOmniboxAimPopup",
)


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)


def launch(playwright: Playwright, program: str) -> Browser:
    flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", *QUIET, *FRUGAL]
    return playwright.chromium.launch(executable_path=program, args=flags)
