"""Run many seeds at once: `python -m tests.simulation FIRST LAST [--jobs N] [--code DIR]`."""

import argparse
import multiprocessing
import shutil
import sys
import time
import traceback
from collections import Counter
from contextlib import suppress
from pathlib import Path
from queue import Empty
from threading import Timer

import psutil
from playwright.sync_api import sync_playwright

from tests.browser.chromium import find_or_install
from tests.helpers import ROOT
from tests.simulation.server import running
from tests.simulation.story import Outcome, simulate, story_of

_LONGEST_SEED = 180


def _end_own_browser():
    """A page that never answers would hold its seed for ever."""
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "chrom" in child.name().lower():
                child.kill()


def _work(code, chromium, seeds, results):
    with running(code) as server, sync_playwright() as playwright:
        browser = None
        for seed in iter(seeds.get, None):
            if not (browser and browser.is_connected()):
                browser = playwright.chromium.launch(
                    executable_path=chromium,
                    args=["--disable-gpu", "--enable-bfcache"],
                    ignore_default_args=["--disable-back-forward-cache"],
                )
            watchdog, start = Timer(_LONGEST_SEED, _end_own_browser), time.monotonic()
            watchdog.start()
            try:
                outcome = simulate(browser, server, seed)
            except Exception as error:
                outcome = Outcome([f"broke off: {error}"], Counter(), traceback.format_exc())
            watchdog.cancel()
            results.put((seed, time.monotonic() - start, outcome))


def _find_chromium():
    """Debian's chromium-headless-shell does a seed for half the work of the whole browser."""
    if shell := shutil.which("chromium-headless-shell"):
        return shell
    with sync_playwright() as playwright:
        return find_or_install(playwright)


def _outcomes(seeds, jobs, code):
    chromium, forking = _find_chromium(), multiprocessing.get_context("fork")
    to_do, results = forking.Queue(), forking.Queue()
    workers = [
        forking.Process(target=_work, args=(code, chromium, to_do, results))
        for _ in range(min(jobs, len(seeds)))
    ]
    for worker in workers:
        worker.start()
    for seed in [*seeds, *[None] * len(workers)]:
        to_do.put(seed)
    while any(worker.is_alive() for worker in workers) or not results.empty():
        with suppress(Empty):
            yield results.get(timeout=0.5)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation", description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--jobs", type=int, default=4, help="how many seeds run at once")
    parser.add_argument("--code", type=Path, default=ROOT, help="the checkout to serve")
    parser.add_argument("--verbose", action="store_true", help="give passing seeds’ steps too")
    options = parser.parse_args()
    seeds, totals, passed = range(options.first, options.last + 1), Counter(), set()
    for seed, seconds, outcome in _outcomes(seeds, options.jobs, options.code.resolve()):
        verdict = "FAILED" if outcome.faults else "ok"
        print(f"seed {seed} {verdict} in {seconds:.0f} s, {story_of(seed)}", flush=True)
        if outcome.faults or options.verbose:
            print(*(f"  ! {fault}" for fault in outcome.faults), outcome.history, sep="\n")
        if not outcome.faults:
            passed.add(seed)
        totals += outcome.totals
    print(", ".join(f"{name}: {count}" for name, count in sorted(totals.items())))
    failed = [seed for seed in seeds if seed not in passed]
    print(f"{len(passed)} of {len(seeds)} passed." + f" Failed: {failed}" * bool(failed))
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
