"""Finding a Chromium for the browser tests. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

LIGHTEST = "chromium-headless-shell"
NAMES = (
    LIGHTEST,
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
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
        if find(playwright):
            return
        if shutil.which("apt-get") and os.geteuid() == 0:
            quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
            subprocess.run(["apt-get", "update", "-qq"], env=quiet)
            for package in LIGHTEST, "chromium":
                if not find(playwright):
                    subprocess.run(["apt-get", "install", "-y", "-qq", "--no-install-recommends", package], env=quiet)
        if not find(playwright):
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    install()
