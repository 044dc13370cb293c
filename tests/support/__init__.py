import os

# The generated tests are short and seeded by default. This makes them run for many minutes.
THOROUGH = bool(os.environ.get("SCRIBE_TEST_THOROUGH"))
