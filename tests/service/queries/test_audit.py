"""The audit's filters and summary, who did what, and the histories of things."""

import pytest

from domain.kernel.lookalikes import passes_for_gm
from service.repository import indexes
from service.store.tables.events import Log
from tests.support.api import Table, refused
from tests.support.servers import ROOT, Threaded


def texts(member, path="audit", **query):
    return [each["text"] for each in member.items(path, **query)]


def paged(member, path, **query):
    page = member.get(path, **query)
    items = page["items"]
    while page["next"]:
        page = member.get(path, after=page["next"], **query)
        items += page["items"]
    return items


def step(path, **body):
    return {"path": path, "body": body}


@pytest.fixture
def ann(gm):
    return gm.invite(name="Ann")


@pytest.fixture
def played(gm, ann):
    """Two sessions, in each of which Ann helps herself. Gives her character."""
    vex, bram = ann.create("Vex"), gm.create("Bram")
    for session in (1, 2):
        gm.post("sessions")
        vex.post("xp", amount=session, reason="Being brave")
        vex.post("barter", amount=5)
        vex.post("harm", amount=2)
        vex.post("healing", amount=1)
        vex.post("gear", name="Rope", price=1)
        vex.move("take-cover", 6, 6)
        bram.post("xp", amount=7)
        gm.post(f"sessions/{session}/end")
    return vex


def test_each_filter_narrows_the_audit(gm, ann, played):
    assert texts(gm, actor=ann.user_id, field="xp", order="desc") == [
        "Vex marked 2 XP (Being brave).",
        "Vex marked 1 XP (Being brave).",
    ]
    assert texts(gm, character="Bram", session=2) == ["Bram marked 7 XP."]
    assert texts(gm, q="BRAVE vex", session=1) == ["Vex marked 1 XP (Being brave)."]
    assert [f["fields"] for f in gm.items("audit", session=1, actor="Ann", kind="manual")] == [
        ["xp"], ["barter"], ["health", "harm"], ["health", "healing"], ["gear", "barter"],
    ]  # fmt: skip
    assert [f["field"] for f in gm.items("audit", session=2, field="healing,gear")] == [
        "health",
        "gear",
    ]
    assert texts(gm, session=3) == []
    with refused("unknown-sheet-field", saying="barter"):
        gm.get("audit", field="bater")


def test_lists_page_newest_first_without_loss(gm, played):
    gm.invite()
    gm.post("batches", steps=[step("characters/Bram/xp", amount=1)] * 50)
    gm.post("batches", steps=[step("characters/Bram/barter", amount=1)] * 30)

    for path, query in (("audit", {}), ("audit", {"session": 2}), ("characters/Bram/history", {})):
        everything = gm.items(path, **query)
        assert len(everything) > 80
        assert paged(gm, path, limit=17, order="desc", **query) == everything[::-1]
        assert paged(gm, path, limit=17, **query) == everything


@pytest.fixture
def server_in_this_process(sqlite_store):
    with Threaded(sqlite_store) as server:
        yield server


def test_the_newest_findings_are_found_without_reading_the_whole_log(
    server_in_this_process, monkeypatch
):
    monkeypatch.setattr(indexes, "_STRETCH", 16)
    gm = server_in_this_process.owner.found()
    pip = gm.create("Pip")
    for size in [50] * 6 + [1] * 20:
        gm.post("batches", steps=[step("characters/Pip/xp", amount=1)] * size)
    last, read, scan = pip.post("barter", amount=1), [], Log.scan

    async def counting(*arguments, **options):
        async for record in scan(*arguments, **options):
            read.append(record.entry.seq)
            yield record

    monkeypatch.setattr(Log, "scan", counting)

    assert gm.get("audit", order="desc", limit=5)["items"][0]["seq"] == last["seq"]
    assert 0 < len(read) < 60


def test_a_session_that_was_rewound_into_has_its_later_findings(gm, pip):
    gm.post("sessions")
    point = pip.post("xp", amount=1)["seq"]
    gm.post("sessions/1/end")
    gm.post("sessions")
    pip.post("xp", amount=2)
    gm.post("rewinds", to=point)
    pip.post("xp", amount=3)

    found = [gm.items("audit", session=n, kind="manual") for n in (1, 2)]

    assert [[(f["text"], f["undone"]) for f in each] for each in found] == [
        [("Pip marked 1 XP.", False), ("Pip marked 3 XP.", False)],
        [("Pip marked 2 XP.", True)],
    ]


def test_each_step_of_a_batch_is_found(gm, ann):
    ann.create("Vex")
    steps = [
        step("characters/Vex/moves/take-cover", dice=[1, 1]),
        step("characters/Vex/xp", amount=9),
    ]

    ann.post("batches", steps=steps)

    found = gm.items("audit", character="Vex", kind="manual,table-dice")
    assert [(f["kind"], f["field"]) for f in found] == [("table-dice", None), ("manual", "xp")]
    assert (found[1]["text"], found[1]["actor"]["as_gm"]) == ("Vex marked 9 XP.", False)


def test_the_summary_counts_what_the_audit_lists_and_what_each_gave_themselves(gm, ann, played):
    gm.undo(played.post("xp", amount=50))
    gm.acting_for(played).post("xp", amount=20)
    gm.post("characters/Bram/barter", amount=3)
    gm.post("characters/Bram/barter/give", to="Vex", amount=3)

    summary = gm.get("audit/summary")

    everything = gm.items("audit")
    owner, hers = sorted(summary["members"], key=lambda each: not each["actor"]["as_gm"])
    assert (summary["findings"], summary["undone"]) == (len(everything), 1)
    assert [(each["session"], each["findings"]) for each in summary["sessions"]] == [
        (session, sum(f["session"] == session for f in everything)) for session in (None, 1, 2)
    ]
    assert hers["kinds"] == {"membership": 1, "manual": 11, "table-dice": 2}
    assert (hers["own_xp"], hers["own_barter"], owner["own_xp"]) == (3, 10, 0)
    assert (hers["table_dice"]["mean"], hers["table_dice"]["expected_mean"]) == (12, 7)
    assert [m["own_xp"] for m in gm.get("audit/summary", session=1)["members"]] == [0, 1]


def test_a_gm_who_plays_a_character_gives_to_their_own(gm, pip):
    gm.patch(f"members/{gm.user_id}", characters=[pip.id])
    pip.post("xp", amount=2)
    pip.correct(xp=5)

    assert gm.get("audit/summary")["members"][0]["own_xp"] == 5


def test_a_delegate_is_shown_beside_the_member_that_it_acted_for(gm, pip):
    bot = gm.invite(name="Bot")
    gm.patch(f"members/{bot.user_id}", delegate=True)
    gm.post("members", name="Ann", role="player", external_id="ann", characters=[pip.id])

    bot.send("POST", "characters/Pip/xp", json={"amount": 1}, headers={"Scribe-As": "ann"})

    [finding] = gm.items("audit", actor=bot.user_id, kind="manual")
    change = pip.items("history", field="xp")[-1]
    assert [(e["actor"]["name"], e["via"]["name"]) for e in (finding, change)] == [
        ("Ann", "Bot")
    ] * 2


def test_taking_the_gms_name_is_a_finding_and_fools_nobody(gm, ann):
    vex = ann.create("Vex")

    ann.patch("/v1/me", name="0wner")

    [event] = vex.post("xp", amount=9)["events"]
    renaming, xp = gm.items("audit")[-2:]
    assert renaming["text"] == "Ann changed their name to 0wner, which could be taken for a GM's."
    assert (
        event["actor"]
        == xp["actor"]
        == {"id": ann.user_id, "name": "0wner (player)", "as_gm": False}
    )
    assert ann.post("notes", text="Hi")["events"][0]["text"] == "0wner (player) noted: Hi."
    assert [f["actor"]["as_gm"] for f in gm.items("audit")] == [True, True, False, False, False]


@pytest.mark.parametrize(
    ("name", "passes"),
    [
        ("gwen lee", True), ("Gwén  Lee.", True), ("Gw\u0435n Iee", True), ("Gwen\u200b Lee", True),
        ("Sam (GM)", True), ("Gwen Lea", False), ("Gwen", False), ("Sigma", False),
        ("\u041c\u0430\u0440\u0438\u044f \u041b\u0438", False), ("\u5c71" * 7, False),
    ],
)  # fmt: skip
def test_names_that_pass_for_a_gms(name, passes):
    assert passes_for_gm(name, ["Gwen Lee"]) == passes


def test_ending_a_session_warns_of_anyone_who_played_and_is_not_counted(gm, pip):
    bram, _, spy = (gm.create(name) for name in ("Bram", "Moss", "Spy"))
    gm.post("sessions", characters=[pip.id])
    bram.move("take-cover")
    spy.move("take-cover", visibility="gm")

    rehearsal = gm.send("POST", "sessions/1/end", params={"dry_run": "true"})
    gm.patch("sessions/1", characters=["Pip", "Bram"])

    assert rehearsal["warnings"] == [
        {
            "code": "not-counted",
            "text": "Bram played in session 1, but is not counted as attending.",
        }
    ]
    assert gm.post("sessions/1/end")["warnings"] == []


def test_an_amendment_takes_names(gm, pip):
    pip.gain(name="Axe", harm=3)
    gm.post("npcs", name="Rat", health=9)
    play = gm.choose(pip.move("exchange-blows", 4, 4), "objective", "little-harm")

    gm.post(f"plays/{play['id']}/amendments", reason="Forgot", target="Rat", weapon="axe")

    assert gm.get("npcs/Rat")["health"] == 6


def changes(member, path, **query):
    return [(c["field"], c["before"], c["after"]) for c in member.items(f"{path}/history", **query)]


@pytest.mark.parametrize(
    ("kind", "fields", "field"),
    [
        ("npcs", {}, "name"),
        ("clocks", {"segments": 4}, "name"),
        ("notes", {}, "text"),
        ("threads", {}, "title"),
    ],
)
def test_a_things_history_leaves_out_what_it_was_while_secret(gm, ann, kind, fields, field):
    thing = gm.post(kind, **fields, **{field: "xyzzy"}, visibility="gm")["result"]["id"]
    path = f"{kind}/{thing}"
    with refused("not-found"):
        ann.get(f"{path}/history")
    gm.patch(path, **{field: "One"}, visibility="table")
    gm.undo(gm.patch(path, **{field: "Oops"}))
    gm.patch(path, **{field: "Two"})
    gm.delete(path)

    after = [(field, "One", "Two"), (field, "Two", None)]
    assert changes(gm, path, field=field, undone=False)[1:] == [(field, "xyzzy", "One"), *after]
    assert changes(ann, path, field=field, undone=False) == [(field, None, "One"), *after]
    assert "xyzzy" not in str([ann.items(f"{path}/history"), ann.items("events", subject=thing)])
    assert [len(each.items("events", subject=thing)) for each in (gm, ann)] == [6, 5]
    with refused("not-found"):
        gm.get(f"{'notes' if kind == 'npcs' else 'npcs'}/{thing}/history")


def test_a_removed_character_has_a_past_but_no_sheet(gm, ann):
    trial = ann.create("Trial")
    marked = trial.post("xp", amount=1)

    removal = trial.delete()

    for attempt in (
        trial.get,
        trial.delete,
        lambda: trial.get("moves"),
        lambda: trial.post("xp", amount=1),
    ):
        with refused("not-found"):
            attempt()
    assert trial.get(at=marked["seq"])["xp"] == 1
    assert changes(gm, f"characters/{trial.id}")[-2:] == [("xp", 0, 1), ("removed", False, True)]
    assert (gm.items("characters"), gm.items("members")[1]["characters"]) == ([], [])
    assert texts(gm, field="removed") == ["Ann removed Trial from the campaign."]
    assert gm.get("verification")["ok"]
    assert gm.opening(gm.restore(gm.export())).items("characters") == []
    ann.undo(removal)
    assert trial.sheet["xp"] == 1


def test_a_late_undo_verifies_and_imports(gm, pip):
    gm.post("sessions")
    play = pip.move("charm-creature", 6, 6)
    answer = gm.post(f"plays/{play['id']}/choices", options=["ride", "errand"])
    gm.post("sessions/1/end")

    gm.undo(answer)

    assert gm.get("verification")["ok"]
    assert gm.opening(gm.restore(gm.export())).items("pending") == []
    assert [(f["kind"], f["undone"]) for f in gm.items("audit")][-1] == ("undo", False)


def test_the_first_releases_events_are_told_as_fully_as_new_ones(server):
    export = (ROOT / "tests/fixtures/format-1/campaign.jsonl").read_bytes()
    gm = Table(server.http, server.owner.token, server.owner.restore(export)["result"]["id"])

    events = gm.items("events")

    assert {event["actor"]["as_gm"] for event in events} == {True, False}
    assert {
        "The thaw went from 0 to 1 of 4.",
        "A heron's armour went from 0 to 1.",
        "Pip's Shield is no longer worn.",
        'owner undid "Pip gained 2 barter".',
        'owner redid "Pip gained 2 barter".',
    } <= {event["text"] for event in events}
    assert {change["actor"]["as_gm"] for change in gm.items("characters/Pip/history")} == {
        True,
        False,
    }
    assert "heron's armour" not in str(gm.invite().items("events"))


def test_a_retraction_brings_a_removed_character_back_and_shows_in_a_things_history(gm, pip):
    removal = pip.delete()
    gm.post("npcs", name="Goose", health=6)
    harm = gm.post("npcs/Goose/harm", amount=2)
    gm.post("npcs/Goose/harm", amount=1)
    gm.post("scenes", place="The mill")

    for each in (removal, harm):
        gm.post(f"commands/{each['command_id']}/retraction")

    assert [sheet["name"] for sheet in gm.items("characters")] == ["Pip"]
    assert changes(gm, "characters/Pip", field="removed")[-1] == ("removed", True, False)
    assert [after for *_, after in changes(gm, "npcs/Goose", field="health")] == [6, 4, 3, 5]
    assert gm.get("verification")["ok"]
