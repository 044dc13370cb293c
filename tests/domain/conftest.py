from tests.support.memory_fixtures import *  # noqa: F403
