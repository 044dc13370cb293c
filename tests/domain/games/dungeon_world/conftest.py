import pytest

from tests.domain.games.dungeon_world.adventurers import table


@pytest.fixture
def gm():
    return table()
