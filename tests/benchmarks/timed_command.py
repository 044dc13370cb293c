"""Runs a `scribe` command, then prints the seconds that it took once loaded, and its megabytes."""

import os
import sys
import time

from service.cli.main import scribe
from tests.benchmarks.report import peak_megabytes

if __name__ == "__main__":
    started = time.perf_counter()
    failed = scribe.main(sys.argv[1:], standalone_mode=False)
    sys.stdout.write(f"\n{time.perf_counter() - started} {peak_megabytes(os.getpid())}")
    sys.exit(failed)
