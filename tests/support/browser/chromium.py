"""Finding a Chromium for the browser tests. Run as a module, it fetches Playwright's if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.programs import PACKAGES

NAMES = (*PACKAGES["chromium-headless-shell"], "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
OFFLINE = ("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic")


def find(playwright):
    candidates = (os.environ.get("FLAGFALL_CHROMIUM"), *map(shutil.which, NAMES), playwright.chromium.executable_path)
    return next((path for path in candidates if path and Path(path).exists()), None)


def launch(playwright):
    path = find(playwright)
    assert path, "No Chromium was found. Run `make test`, or set FLAGFALL_CHROMIUM."
    return playwright.chromium.launch(executable_path=path, args=[*OFFLINE, "--disable-gpu"])


def install():
    with sync_playwright() as playwright:
        if not find(playwright):
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    install()
