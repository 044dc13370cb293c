"""The scripted sessions play through, and end where their scripts mean them to."""

import pytest

from tests.support.scripted_sessions import dungeon_world, stonetop


@pytest.mark.parametrize(
    ("script", "endings"),
    [
        (
            dungeon_world,
            {
                "Hanne Brock": ("dead", 0),
                "Brother Osk": ("active", 23),
                "Tick": ("active", 18),
                "Ilvane": ("active", 16),
            },
        ),
        (
            stonetop,
            {
                "Maddoc": ("active", 4),
                "Eira": ("active", 18),
                "wick": ("active", 11),
                "Sister Nest": ("active", 14),
                "Berrin": ("active", 20),
            },
        ),
    ],
    ids=["dungeon-world", "stonetop"],
)
def test_a_scripted_session_ends_as_intended(script, endings):
    gm = script.play()

    sheets = [gm.acting_for(each).sheet for each in gm.overview["characters"]]
    assert {each["name"]: (each["status"], each["health"]["current"]) for each in sheets} == endings
    assert (gm.overview["sessions"], gm.overview["session"]) == (1, None)
    assert "LapsedChoice" not in [event["type"] for event in gm.events]
