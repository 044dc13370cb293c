"""The npm packages that tests/clients pins."""

import fcntl
import subprocess

from tests.support.servers import ROOT

_HOME = ROOT / "tests/clients"


def installed_packages():
    folder = _HOME / "node_modules"
    # Two test processes may want them at once, and `npm ci` begins by emptying the folder.
    with (_HOME / "package.json").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        # npm writes this file last, so an install that was cut short is done again.
        installed, wanted = folder / ".package-lock.json", _HOME / "package-lock.json"
        if not installed.exists() or installed.stat().st_mtime < wanted.stat().st_mtime:
            install = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
            subprocess.run(install, cwd=_HOME, check=True, timeout=120)
    return folder
