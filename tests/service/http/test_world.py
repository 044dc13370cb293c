"""What the routes add to the story's decisions: sessions and scenes, filters, and names' text."""

import json
import re

import pytest

from domain.kernel.values import _name_fields
from service.http.routes import OPERATIONS
from tests.support.api import refused


def titles(member, path, **query):
    return [each["title"] for each in member.items(path, **query)]


def test_notes_and_threads_are_listed_by_what_they_are_about(gm):
    player, wick = gm.invite(), gm.post("npcs", name="Wick")["result"]["id"]
    rescue = gm.post("threads", title="Rescue", about=[wick])["result"]["id"]
    gm.post("threads", title="The bell", status="resolved")
    for title, about in (("First", [wick]), ("Other", [rescue]), ("Last", [rescue, wick])):
        player.post("notes", title=title, text="Seen", about=about)
    gm.post("notes", title="Secret", text="Unseen", about=[wick], visibility="gm")

    first = player.get("notes", about=wick, limit=1)

    assert titles(player, "notes", about=wick, after=first["next"]) == ["Last"]
    assert titles(gm, "notes", about=wick) == ["First", "Last", "Secret"]
    assert titles(player, "threads", about=wick) == titles(player, "threads", status="open")
    assert titles(player, "threads", status="resolved") == ["The bell"]


def test_what_is_written_up_afterwards_names_a_session_or_a_scene_that_exists(gm):
    gm.post("sessions")
    crypt = gm.post("scenes", place="The crypt")["result"]["id"]
    gm.post("sessions/1/end")
    gm.post("sessions")
    gm.post("scenes", place="The inn")

    note = gm.post("notes", text="Wick was found", scene=crypt)["result"]

    assert (note["session"], note["scene"]) == (1, crypt)
    for path, body in (
        ("notes", {"text": "Later", "session": 3}),
        ("notes", {"text": "Nowhere", "scene": gm.id}),
        ("threads", {"title": "Later", "status_session": 3}),
    ):
        with refused("not-found"):
            gm.post(path, **body)


def test_a_past_sessions_log_has_its_scenes_and_notes_as_they_were_mended(gm):
    pip = gm.create()
    gm.post("sessions")
    scene = f"scenes/{gm.post('scenes', place='The cript')['result']['id']}"
    play = pip.move("take-cover", 6, 6, note="Behind a tom")
    gm.post("sessions/1/end")
    gm.post("sessions")
    gm.post("scenes", place="The inn")

    renamed = gm.patch(scene, place="The crypt", town=False)
    gm.patch(f"plays/{play['id']}", note="Behind a tomb")

    crypt = next(each for each in gm.get("sessions/1/log")["scenes"] if each["place"])
    assert crypt["place"] == "The crypt"
    assert [each["play"]["note"] for each in crypt["items"] if each["play"]] == ["Behind a tomb"]
    assert [each["place"] for each in gm.get()["scenes"]] == [pip.sheet["place"]] == ["The inn"]
    with refused("scene-over"):
        gm.patch(scene, place="The crypt", town=True)
    assert renamed["events"][0]["text"].endswith("scene from The cript to The crypt.")
    gm.undo(renamed)
    assert gm.get(scene)["place"] == "The cript"


def test_namesakes_are_counted_across_commands_and_stay_ambiguous_by_name(gm):
    told = [gm.post("npcs", name="Rat")["events"][0]["text"] for _ in range(3)]
    mouse = gm.post("npcs", name="Mouse")["result"]["id"]

    assert len(set(told)) == 3
    assert gm.patch(f"npcs/{mouse}", name="rat")["result"]["ordinal"] == 4
    with refused("ambiguous-name"):
        gm.get("npcs/Rat")


def test_descriptions_and_pronouns_outlast_other_changes_and_are_in_the_history(gm):
    pip = gm.create(description="Small", pronouns="she/her")

    pip.patch(outfit="A raincoat")
    pip.patch(description="Taller now")
    pip.post("death")
    pip.post("respawn")

    assert (pip.sheet["description"], pip.sheet["pronouns"]) == ("Taller now", "she/her")
    last = pip.items("history", field="description")[-1]
    assert (last["before"], last["after"]) == ("Small", "Taller now")


def test_the_stream_tells_the_table_of_a_thread_from_when_it_is_revealed(gm):
    player, before = gm.invite(), gm.head
    path = f"threads/{gm.post('threads', title='The plot', visibility='gm')['result']['id']}"
    gm.patch(path, title="The bell", visibility="table")
    gm.patch(path, status="resolved")

    sent = player.request("GET", "stream", params={"follow": "false", "after": before}).text

    assert re.findall(r'"type":"(\w+Thread)"', sent) == ["RevealedThread", "ResolvedThread"]
    assert "The plot" not in sent


NAMED = [
    ("PATCH", "", "name"),
    ("POST", "npcs", "name"),
    ("POST", "threads", "title"),
    ("POST", "sessions", "title"),
    ("POST", "scenes", "place"),
]


def test_a_name_is_trimmed_and_a_blank_one_is_refused(gm):
    for method, path, field in NAMED:
        for blank in ("\u00a0", "\u3000\n", "\u200b", "\u3164"):
            answer = gm.request(method, path, json={field: blank})
            assert answer.status_code == 422
            assert "cannot be blank" in answer.json()["errors"][0]["detail"]
        answer = gm.request(method, path, json={field: "\ufeff Old\u00a0Hiss\r\n"})
        assert answer.json()["result"][field] == "Old\u00a0Hiss"
    assert gm.post("npcs", name="Eel", tags=[" wet\n"])["result"]["tags"] == ["wet"]


def test_every_body_with_a_name_in_it_trims_it():
    bodies = {each.signature.hints.get("body") for each in OPERATIONS}
    named = [each for each in bodies if "name" in getattr(each, "__struct_fields__", ())]

    assert len(named) > 10
    assert [each for each in named if "name" not in _name_fields(each)] == []


@pytest.mark.parametrize("name", ["\u00a0", "Puddlewick\n"])
def test_an_untrimmed_name_that_the_release_stored_opens_and_its_campaign_can_be_erased(gm, name):
    rules = 'id: blanks\nname: Blanks\nextends: blorbs\nitems: [{id: air, name: "\\u3000"}]'
    gm.upload(rules)
    gm.put("ruleset", ruleset="blanks")
    header, rest = gm.export().split(b"\n", 1)
    forked = json.loads(header) | {"alias": {"name": name, "seq": gm.head}}

    copy = gm.opening(gm.restore(json.dumps(forked).encode() + b"\n" + rest))

    assert (copy.get()["name"], copy.get("ruleset")["items"][-1]["name"]) == (name, "\u3000")
    assert copy.request("DELETE", "", params={"confirm": name}).status_code == 204
