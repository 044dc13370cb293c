"""The Dungeon World sample, played on in Chromium against a real server."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import Table
from tests.support.programs import needs
from tests.support.servers import Process

pytestmark = [needs("chromium"), pytest.mark.slow]


@pytest.fixture
def server(sqlite_store):
    with Process(sqlite_store, "--demo") as server:
        yield server


def test_a_wizard_joins_the_sample_casts_a_spell_and_levels_up_on_a_phone(server, new_seat):
    seat = new_seat(viewport={"width": 390, "height": 844})
    _, sample = server.owner.items("/v1/campaigns")
    gm = Table(server.http, server.owner.token, sample["id"])
    gm.post("npcs", template="goblin")
    seat.open(gm).press("New character")
    expect(seat.sheet("Isolde")).to_contain_text("Prepared spells: Magic Missile, Alarm")
    seat.fill(selected={"Class": "Wizard"})
    expect(seat.dialog.get_by_label("Deity", exact=True)).to_be_hidden()
    for pick in ("Elf", "Good", "Leather Armor", "Dagger", "Healing Potion"):
        seat.dialog.get_by_role("radio", name=re.compile(f"^{pick}")).check()
    seat.fill({"Name": "Avon"}, {"Intelligence": "16"}, ["Magic Missile", "Alarm"])
    expect(seat.dialog.get_by_role("combobox", name="Strength")).to_have_value("12")
    seat.press("Create", seat.dialog)
    expect(seat.dialog.get_by_role("alert")).to_have_text("Spellbook: pick 3, not 2.")
    assert seat.dialog.evaluate("(dialog) => dialog.scrollWidth <= dialog.clientWidth")
    seat.fill(selected={"Another attribute": "Tell"})
    seat.dialog.get_by_role("textbox", name="Tell", exact=True).fill("Hums")
    seat.submit("Create", ticked=["Telepathy"])
    avon = seat.sheet("Avon")
    expect(avon).to_contain_text("Tell: Hums")
    expect(seat.figure("Avon", "INT")).to_have_text("+2")

    # An optional number is off the sheet while it is 0, and can be raised all the same.
    expect(seat.figure("Avon", "Preparation")).to_have_count(0)
    seat.act_from_more("Avon", "Change an attribute")
    seat.submit("Change", {"Or set to": "2"}, {"Attribute": "Preparation"})
    expect(seat.figure("Avon", "Preparation")).to_have_text("2")

    seat.pick_move("Avon", "Prepare Spells")
    seat.dialog.get_by_role("group", name="Spells", exact=True).get_by_label(
        "Magic Missile"
    ).check()
    seat.submit("Make the move")
    seat.submit("Done")
    seat.act("Avon", "Make a move")
    seat.dialog.get_by_role("button", name="Cast a Spell").click()
    seat.press("Magic Missile", seat.dialog)
    expect(seat.dialog.get_by_role("heading")).to_have_text("Avon: Magic Missile")
    # A total is not mistaken for two faces, but faces need no space between them.
    seat.fill({"Table dice": "12"}, {"Target": "Goblin"})
    seat.press("Roll", seat.dialog)
    expect(seat.dialog.get_by_role("alert")).to_contain_text("2d6, but 1 face was entered.")
    seat.submit("Roll", {"Table dice": "33", "Damage dice": "1 2"}, {"Target": "Goblin"})
    seat.submit("Choose", ticked=["Lose the spell"])
    seat.submit("Done")
    expect(seat.region("NPCs and clocks")).to_contain_text("1 / 3")
    expect(avon.get_by_text("Magic Missile", exact=True)).to_have_count(0)

    seat.pick_move("Isolde", "Aid or Interfere")
    seat.fill(selected={"Target": "Avon"})
    expect(seat.dialog.get_by_label("Roll to change")).not_to_contain_text("Magic Missile")
    seat.submit("Cancel")
    seat.pick_move("Avon", "Defend")
    expect(seat.dialog.get_by_label("Table dice")).to_be_visible()
    expect(seat.dialog.get_by_label("Weapon")).to_have_count(0)
    seat.submit("Cancel")

    potion = avon.get_by_role("button", name="Healing Potion", include_hidden=True)
    potion.dispatch_event("click")
    seat.press("Use", seat.dialog)
    seat.submit("Make the move")
    seat.submit("Done")
    expect(potion).to_have_count(0)

    seat.act_from_more("Avon", "Mark XP")
    seat.submit("Mark XP", {"Amount": "8"})
    seat.act("Avon", "Level up")
    for pick in ("Logical", "Wisdom", "Charm Person"):
        seat.dialog.get_by_role("radio", name=pick).first.check()
    seat.submit("Level up")
    expect(seat.figure("Avon", "Level")).to_have_text("2")
    expect(seat.figure("Avon", "Wisdom")).to_have_text("10")
    expect(avon).to_contain_text("Logical")
    expect(avon).to_contain_text("Spellbook: Telepathy, Magic Missile, Alarm, Charm Person")
