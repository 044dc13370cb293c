import os
import time

# The generated tests are short and seeded by default. This makes them run for many minutes.
THOROUGH = bool(os.environ.get("SCRIBE_TEST_THOROUGH"))


def eventually(look):
    """The first true thing that `look` returns. The limit only keeps a failure from hanging."""
    give_up = time.monotonic() + 60
    while not (seen := look()) and time.monotonic() < give_up:
        time.sleep(0.02)
    assert seen, "it never happened"
    return seen
