"""The Table tab and the lobby: all that a GM does around the game."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from ipaddress import ip_network

import pytest
from playwright.sync_api import expect

from service.delivery import dispatcher
from tests.support.api import Client, Table, refused
from tests.support.damage import harmed
from tests.support.programs import needs
from tests.support.receiver import all_sent, hook_when, no_resolver
from tests.support.servers import Threaded

pytestmark = [needs("chromium"), pytest.mark.slow]

HOUSE_RULES = """
id: pond-life
name: Pond Life à deux
extends: blorbs
moves:
  - {id: paddle, name: Paddle, roll: {stats: [grase]}}
"""


@pytest.fixture(scope="module")
def server(new_store):
    """Its own, since it sends webhooks, to loopback, and has a campaign damaged."""
    with new_store("sqlite", None) as settings, pytest.MonkeyPatch.context() as patch:
        patch.setattr(dispatcher, "POLL_SECONDS", 0.02)
        sending = replace(settings, send_webhooks=True, webhook_allow=(ip_network("127.0.0.1"),))
        with Threaded(sending, resolver=no_resolver) as server:
            yield server


@pytest.fixture
def gm(server):
    return server.owner.host("Gail").found(name="Puddlewick")


def offered(seat, field):
    """What the link on show has after `field=`. Closes its dialog."""
    link = seat.dialog.get_by_label("Link", exact=True).input_value()
    seat.submit("Close")
    return link.split(f"#{field}=")[1]


def joined(gm, code, name=None):
    accepted = Client(gm.http, None).post("/v1/invites/accept", code=code, name=name)
    return Table(gm.http, accepted["token"], gm.id)


def seats_at(gm):
    return {
        each["user"]["name"]: (each["role"], each["characters"]) for each in gm.items("members")
    }


def downloaded(seat, press):
    with seat.page.expect_download() as download:
        press()
    return download.value


def test_a_gm_invites_a_table_gives_out_roles_and_characters_and_hands_over(gm, pip, seat):
    people = seat.region("People")
    seat.open(gm).visit("Table")
    seat.press("Invite")
    seat.submit("Make a link", {"How many people": "4"})
    code = offered(seat, "invite")
    joined(gm, code, "Pat"), joined(gm, code, "Vic")
    seat.press("Revoke the invite for 2 × Player")  # noqa: RUF001
    seat.submit("Revoke")
    with refused("not-found"):
        joined(gm, code, "Late")

    seat.press("Add without a link")
    seat.submit("Add", {"Name": "Ann"}, ticked=["Pip"])
    expect(people).to_contain_text("Player · plays Pip · has no link")
    seat.choose("More about Ann", "Give them a link")
    seat.submit("Make a link")
    ann = joined(gm, offered(seat, "invite"))
    assert ann.acting_for(pip).move("take-cover", 6, 6)["roll"]["band"] == "strong"
    seat.choose("More about Vic", "Remove")
    seat.submit("Remove")

    seat.choose("More about Gail", "Leave the campaign")
    seat.press("Leave")
    expect(seat.dialog.get_by_role("alert")).to_contain_text("Make someone else a GM first.")
    seat.submit("Cancel")
    seat.choose("More about Pat", "Role and characters")
    seat.submit("Save", ticked=["Does everything"])
    seat.choose("More about Gail", "Leave the campaign")
    seat.submit("Leave")

    expect(seat.page.get_by_text("No campaigns yet.")).to_be_visible()
    assert seats_at(ann) == {"Pat": ("gm", []), "Ann": ("player", [pip.id])}


def test_the_owner_renames_themself_and_makes_and_revokes_links(server, seat):
    seat.page.goto(f"{server.url}/#token={server.owner.token}")
    seat.choose("Account: Owner", "Change my name")
    seat.submit("Save", {"Name": "Olive"})
    seat.choose("Account: Olive", "All my sign-in links")
    seat.press("Make another link")
    seat.submit("Make a link", {"What it is for": "Phone"})
    phone = Client(server.http, offered(seat, "token"))
    assert phone.get("/v1/me")["name"] == "Olive"
    expect(seat.dialog.get_by_role("button", name="Revoke")).to_have_count(1)
    seat.press("Revoke Phone")
    seat.submit("Revoke")
    expect(seat.dialog).not_to_contain_text("Phone")
    seat.submit("Close")

    seat.choose("Account: Olive", "People on this server")
    seat.press("Add a host")
    seat.submit("Make a link", {"Name": "Hob"})
    hob = Client(server.http, offered(seat, "token"))
    assert hob.get("/v1/me")["kind"] == "host"
    seat.choose("More about Hob", "Lock out")
    seat.submit("Lock out")

    assert [each.request("GET", "/v1/me").status_code for each in (phone, hob)] == [401, 401]


def test_rules_are_uploaded_mended_by_line_previewed_adopted_and_played_anew(gm, pip, seat):
    seat.open(gm).visit("Table")
    seat.press("Upload a game")
    saved = {"name": "pond.yaml", "mimeType": "text/plain", "buffer": HOUSE_RULES.encode("utf-16")}
    seat.dialog.get_by_label("From a file").set_input_files(saved)
    expect(seat.dialog.get_by_label("Ruleset")).to_have_value(HOUSE_RULES)
    seat.press("Upload")
    expect(seat.dialog.get_by_role("alert")).to_contain_text("grase")
    seat.press("Line 6")
    seat.page.keyboard.insert_text("  - {id: paddle, name: Paddle, roll: {stats: [grace]}}")
    seat.submit("Upload")

    expect(seat.dialog).to_contain_text("New: Paddle.")
    seat.fill(selected={"From now on": "Stonetop, version 1"})
    expect(seat.dialog.get_by_role("alert")).to_contain_text("Pip would lose")
    expect(seat.dialog.get_by_role("button", name="Adopt")).to_be_disabled()
    seat.submit("Adopt", selected={"From now on": "Pond Life à deux, version 1"})
    expect(seat.region("Rules")).to_contain_text("Pond Life à deux, version 1")
    assert pip.move("paddle", 3, 3)["roll"]["total"] == 8

    seat.page.get_by_role("link", name="Scribe: all campaigns").click()
    expect(seat.page.get_by_role("heading", name="Campaigns")).to_be_visible()
    seat.press("Upload a game")
    seat.submit("Upload", {"Ruleset": '{"id": "bog", "name": "Bog", "extends": "sword"}'})
    seat.submit("Create", {"Name": "The mire"})
    expect(seat.page.get_by_text("Bog · GM")).to_be_visible()


def test_discord_and_a_program_are_connected_watched_resumed_and_deleted(gm, seat, receiver):
    gm.post("sessions", title="The bell")
    gm.post("sessions/1/end")
    webhooks = seat.region("Discord and webhooks")
    seat.open(gm).visit("Table")
    seat.press("Connect Discord")
    url = {"Webhook URL": f"{receiver.url}/api/webhooks/90210/hush"}
    seat.submit("Connect", url, {"Length": "One short message"}, ["When the session ends"])
    seat.visit("Recaps")
    seat.press("Publish")
    expect(seat.dialog).to_contain_text("No channel is waiting for it")
    seat.submit("Publish", ticked=["Post it to Discord 0210"])
    all_sent(gm)
    assert b"The bell" in receiver.requests.pop().body
    seat.visit("Table")
    expect(webhooks).to_contain_text("Short recaps, once published")
    expect(webhooks).not_to_contain_text("hush")
    [hook] = gm.items("webhooks")
    assert (hook["format"], hook["audience"]) == ("discord", "table")
    seat.choose("More about Discord 0210", "Delete")
    seat.submit("Delete")

    seat.press("Add a webhook")
    seat.submit("Add", {"Its URL": f"{receiver.url}/in", "Event types": "AddedNote"})
    assert seat.dialog.get_by_label("Secret", exact=True).input_value().startswith("whsec_")
    seat.submit("Close")
    receiver.answers.append((410, {}, b""))
    gm.post("notes", text="The miller did it")
    assert hook_when(gm, lambda hook: hook["disabled_reason"])
    seat.page.reload()
    expect(webhooks).to_contain_text("Stopped")
    its_menu = f"More about 127.0.0.1:{receiver.port}/in"
    seat.choose(its_menu, "Try again now")
    expect(webhooks).not_to_contain_text("Stopped")
    all_sent(gm)
    seat.choose(its_menu, "Deliveries")
    expect(seat.dialog.get_by_role("listitem")).to_contain_text(["Delivered", "Answered 410"])


def test_a_campaign_is_renamed_exported_erased_and_imported(gm, pip, seat):
    seat.open(gm).visit("Table")
    seat.press("Name and house rules")
    seat.submit(
        "Save", {"Name": "Mudwick"}, {"Who may enter dice rolled at the table": "Only a GM"}
    )
    assert gm.get()["settings"] == {"xp_on_miss": True, "table_dice": "gm"}
    export = downloaded(seat, lambda: seat.press("Export"))
    whole = export.path().read_bytes()
    assert (export.suggested_filename, whole) == ("Mudwick.jsonl", gm.export())

    seat.choose("More about the campaign", "Erase the campaign")
    seat.fill({"Type the campaign's name": "Puddlewick"})
    seat.press("Erase for good")
    expect(seat.dialog.get_by_role("alert")).to_have_text("That is not the campaign's name.")
    seat.submit("Erase for good", {"Type the campaign's name": "Mudwick"})
    expect(seat.page.get_by_text("No campaigns yet.")).to_be_visible()

    seat.press("Import")
    file = seat.dialog.get_by_label("Exported file")
    file.set_input_files({"name": "cut.jsonl", "mimeType": "text/plain", "buffer": whole[:-40]})
    seat.press("Import", seat.dialog)
    expect(seat.dialog.get_by_role("alert")).to_contain_text(f"Line {len(whole.splitlines())}")
    file.set_input_files(export.path())
    seat.submit("Import")
    seat.choose("More for Pip", "Assign player")
    seat.submit("Assign", selected={"Player": "Gail"})
    seat.visit("Table")
    expect(seat.region("People")).to_contain_text("GM · plays Pip")


def test_what_is_whole_of_a_damaged_campaign_is_exported_and_copied(server, gm, pip, seat):
    pip.post("xp", amount=1)
    whole, last = gm.export(), pip.post("xp", amount=5)["seq"]
    # Playwright's thread can run no other loop.
    with ThreadPoolExecutor() as other:
        other.submit(harmed, server, gm, last).result()
    seat.page.goto(f"{server.url}/#token={gm.token}&campaign={gm.id}")
    expect(seat.page.get_by_role("alert")).to_contain_text("a GM can copy what is whole")
    seat.press("All campaigns")
    expect(seat.page.get_by_role("link", name="Puddlewick")).to_contain_text("Damaged")

    seat.choose("More about Puddlewick", "Export what is whole")
    assert downloaded(seat, lambda: seat.submit("Export that much")).path().read_bytes() == whole
    seat.choose("More about Puddlewick", "Copy what is whole")
    seat.submit("Copy that much")

    expect(seat.figure("Pip", "XP")).to_have_text("1")
