import time

# The generated tests and the faults are short and seeded. `--thorough` sets this.
THOROUGH = False
STORES = ["sqlite", "postgres"]


def eventually(look):
    """The first true thing that `look` returns. The limit only keeps a failure from hanging."""
    give_up = time.monotonic() + 60
    while not (seen := look()) and time.monotonic() < give_up:
        time.sleep(0.02)
    assert seen, "it never happened"
    return seen
