"""The GM's questions, each answered by one request."""

import pytest

from projections.audit import BY_HAND
from service.http.handlers.command import CommandHandler
from service.http.routes import OPERATIONS
from service.queries import histories
from tests.support.api import refused


def changes(hero, field, **query):
    return [
        (c["before"], c["after"], c["type"], c["undone"])
        for c in hero.items("history", field=field, **query)
    ]


@pytest.mark.parametrize("held_bytes", [1, 2000])
def test_a_history_too_large_to_hold_is_the_same_backwards(gm, pip, monkeypatch, held_bytes):
    for number in range(6):
        pip.post("gear", name=f"Pebble {number}")
        gm.undo(pip.post("xp", amount=1))
    monkeypatch.setattr(histories, "_MOST_HELD_BYTES", held_bytes)

    for query in ({}, {"field": "gear"}):
        forwards = pip.items("history", **query)
        assert len(forwards) >= 7
        assert pip.items("history", order="desc", **query) == forwards[::-1]


def test_why_is_this_might_plus_two(gm, pip):
    pip.level_up("stat", stat="might")
    gm.undo(pip.post("corrections", reason="A slip", stats={"might": -3}))
    pip.post("corrections", reason="Blessed by the pond", stats={"might": 2})

    assert changes(pip, "stats.might") == [
        (None, 0, "CreatedCharacter", False),
        (0, 1, "LeveledUp", False),
        (1, -3, "CorrectedSheet", True),
        (-3, 1, "Rewound", False),
        (1, 2, "CorrectedSheet", False),
    ]
    standing = pip.items("history", field="stats.might", undone=False)
    assert [change["after"] for change in standing] == [0, 1, 2]
    assert (
        standing[-1]["text"] == "Owner corrected Pip's Might from +1 to +2 (Blessed by the pond)."
    )
    with refused("unknown-sheet-field", saying="stats.might"):
        pip.get("history", field="stats.mihgt")


def test_history_shows_what_a_change_of_rules_did_to_a_sheet(server, gm, pip):
    server.owner.upload("{id: cheap-levels, name: Cheap, extends: blorbs, levels: {base_cost: 1}}")

    gm.undo(gm.put("ruleset", ruleset="cheap-levels"))

    assert changes(pip, "xp_to_level")[1:] == [
        (8, 2, "AdoptedRuleset", True),
        (2, 8, "Rewound", False),
    ]


def test_history_shows_what_a_secret_did_but_not_the_secret(gm, pip):
    pip.move("take-cover", 1, 1, visibility="gm")

    last = gm.invite().acting_for(pip).items("history", field="xp")[-1]

    assert (last["after"], last["actor"], last["command_id"], last["type"]) == (1, None, None, None)
    assert "Cover" not in last["text"]


def test_history_and_audit_page_inside_an_event_without_loss(gm, pip):
    gm.invite()
    pip.move("take-cover", 1, 1, modifier=1)
    pip.post("harm", amount=4)

    for path in (f"characters/{pip.id}/history", "audit"):
        pages = [gm.get(path, limit=2)]
        while pages[-1]["next"]:
            pages.append(gm.get(path, limit=2, after=pages[-1]["next"]))
        assert len(pages) > 2
        assert [item for page in pages for item in page["items"]] == gm.items(path)


def test_what_did_that_death_cost(gm, pip):
    pip.level_up("homestead")
    pip.post("save-legacy")
    pip.level_up("stat", stat="might")
    pip.post("xp", amount=4)
    pip.post("death", cause="The pike")
    pip.post("respawn")

    first, second = pip.items("lives")

    assert [save["level"] for save in first["saves"]] == [2]
    assert (first["death"]["cause"], first["death"]["level"]) == ("The pike", 3)
    cost = first["respawn"]
    assert (cost["levels_lost"], cost["xp_lost"], [each["stat"] for each in cost["lost"]]) == (
        1,
        4,
        ["might"],
    )
    assert {"field": "stats.might", "before": 1, "after": 0} in cost["changes"]
    assert pip.get(before=first["death"]["seq"])["status"] == "active"
    assert (second["number"], second["began"], second["death"]) == (2, "respawn", None)


def test_a_death_that_was_amended_or_undone_ends_no_life(gm, pip):
    gm.undo(pip.post("death"))
    pip.post("harm", amount=6)
    gm.post(f"plays/{pip.move('hold-on', 1, 1)['id']}/amendments", reason="Misread", dice=[6, 6])

    assert [life["death"] for life in pip.items("lives")] == [None]
    pip.post("death")
    pip.correct(status="active")
    assert [life["began"] for life in pip.items("lives")] == ["creation", "correction"]


def test_a_diff_goes_sheet_by_sheet_in_either_direction(gm, pip):
    gm.create("Unchanged")
    start = gm.head
    pip.post("xp", amount=2)
    bram = gm.create("Bram")
    gm.patch(name="Renamed")

    diff = gm.get("diff", from_=start)

    assert [(sheet["character_id"], sheet["change"]) for sheet in diff["sheets"]] == [
        (pip.id, "changed"),
        (bram.id, "added"),
    ]
    assert diff["sheets"][0]["changes"] == [{"field": "xp", "before": 0, "after": 2}]
    assert diff["campaign"] == [{"field": "name", "before": "A campaign", "after": "Renamed"}]
    assert gm.get("diff", from_=gm.head, to=start)["sheets"][1]["change"] == "removed"
    with refused("past-the-head"):
        gm.get("diff", from_=1, to=gm.head + 1)


def test_who_took_back_a_bad_roll(gm, pip):
    second = gm.invite("gm", name="The other GM")
    second.undo(pip.post("moves/take-cover", dice=[1, 2]), reason="Cocked die")

    [finding] = gm.items("audit", kind="undo,rewind")

    assert finding["text"] == (
        'The other GM undid "Pip rolled 3 for Take Cover: a miss", '
        "which took back 2 events (Cocked die)."
    )
    assert [event["data"]["roll"]["dice"] for event in finding["discarded"]] == [[1, 2]]


def test_the_audit_lists_what_people_decided_and_nothing_that_rules_did(gm):
    player = gm.invite(name="A player")
    pip = player.create()
    pip.move("rest-and-relaxation")
    pip.move("take-cover")
    pip.post("xp", amount=8)
    pip.post("level-up", advancement="homestead")
    play = pip.move("take-cover", 3, 3, 3, modifier=2, mode="advantage")
    gm.post(f"plays/{play['id']}/amendments", reason="Too generous", modifier=-2)
    gm.acting_for(pip).correct(xp=50)
    gm.patch(settings={"xp_on_miss": False})
    gm.patch(f"members/{player.user_id}", role="viewer")

    findings = gm.items("audit")

    assert [each["kind"] for each in findings] == [
        *["membership"] * 3, "manual", "roll-bonus", "table-dice", "amendment",
        "correction", "rules", "membership",
    ]  # fmt: skip
    assert findings[4]["text"].endswith("The request added +2 and advantage.")
    assert findings[-1]["text"] == "Owner made A player a viewer, playing 0 characters."


def test_every_command_on_a_sheet_is_known_to_be_by_hand_or_by_rule():
    by_rule = {
        "make_move",
        "spend_hold",
        "level_up",
        "save_legacy",
        "respawn",
        "propose_resolution",
        "answer_resolution",
    }

    on_a_sheet = {
        op.id
        for op in OPERATIONS
        if isinstance(op, CommandHandler) and "character" in op.signature.path_types
    }

    elsewhere = {"change_campaign_attribute", "change_npc_attribute", "import_character"}
    assert on_a_sheet | elsewhere == BY_HAND | by_rule | {"correct_character"}


def test_statistics_set_bands_against_their_odds_with_table_dice_apart(gm, pip):
    pip.move("take-cover", 6, 6)
    gm.post(
        f"plays/{pip.move('take-cover', 1, 1)['id']}/amendments", reason="Mistyped", dice=[4, 5]
    )
    gm.undo(pip.post("moves/take-cover", dice=[1, 1]))
    pip.move("empathy")
    pip.move("take-cover", 1, 1, visibility="gm")

    [seen] = gm.invite().get("stats")["characters"]

    assert [
        (move["move"], move["server"]["rolls"], move["table"]["rolls"]) for move in seen["moves"]
    ] == [
        ("empathy", 1, 0),
        ("take-cover", 0, 2),
    ]
    assert seen["table"] == {
        "rolls": 2,
        "bands": {
            "miss": {"count": 0, "expected": round(2 * 15 / 36, 3)},
            "weak": {"count": 1, "expected": round(2 * 15 / 36, 3)},
            "strong": {"count": 1, "expected": round(2 * 6 / 36, 3)},
        },
        "mean": 10.5,
        "expected_mean": 7,
        "luck": round((21 - 14) / (2 * 35 / 6) ** 0.5, 3),
    }
    assert gm.get("stats")["table"]["rolls"] == 3
    with refused("not-found"):
        gm.get("stats", session=1)
    gm.post("sessions")
    assert gm.get("stats", session=1)["table"]["luck"] is None
