"""Programs from outside Python. A test that lacks one is skipped, but under CI=true it fails."""

import os
import shutil

import pytest


def found(program):
    """Debian keeps servers in /usr/sbin, which is not on a user's path."""
    return shutil.which(program) or shutil.which(program, path="/usr/sbin")


def needs(*programs):
    missing = [each for each in programs if not found(each)]
    skip = bool(missing) and os.environ.get("CI", "").lower() != "true"
    return pytest.mark.skipif(skip, reason=f"install {' and '.join(missing)} to run it")
