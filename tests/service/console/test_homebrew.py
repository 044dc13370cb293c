"""A game that uses the general parts of the rules, in Chromium against a real server."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests import support
from tests.support.accessibility import expect_accessible
from tests.support.programs import needs

pytestmark = [needs("chromium"), pytest.mark.slow]

COURIERS = """
id: couriers
name: Couriers
terms: {xp: Renown, barter: coin, hold: leads}
health: false
stats:
  - {id: pace, name: Pace, derived: legs - 10}
  - {id: wit, name: Wit, derived: head - 10}
creation: {arrays: [[12, 9]], assigns: [legs, head]}
attributes:
  - {id: legs, name: Legs}
  - {id: head, name: Head}
  - {id: wind, name: Wind, min: 0, max: 5, start: 3}
  - {id: motto, name: Motto, type: text}
  - {id: mount, name: Mount, type: one-of, options: [mule, bicycle]}
  - {id: routes, name: Routes, type: set, options: [docks, hills, sewers]}
  - {id: favours, name: Favours, per: pair, min: 0}
  - {id: parcels, name: Parcels, per: campaign, min: 0, start: 4}
levels: {base_cost: 1, cost_per_level: 0}
advancements:
  - {id: rest, name: A holiday}
  - {id: route, name: A new route, picks: [{id: routes, from: game.routes}]}
classes:
  - {id: rider, name: Rider, picks: [{id: mount, from: [mule, bicycle]}]}
moves:
  - {id: level-up, name: Level Up, kind: special, procedure: level-up}
  - id: deliver
    name: Deliver
    inputs:
      - {id: weather, type: one-of, from: [fair, foul]}
      - {id: deadline, type: clock}
    roll: {dice: 1d8, stats: [pace], against: [1d10, 1d10]}
    outcomes:
      strong:
        effects:
          - {do: change, path: campaign.parcels, by: -1}
          - {do: change, path: input.deadline, by: 1}
          - {do: hold, amount: 1}
    options:
      - {id: dash, text: Dash off., when: wind > 4}
      - {id: learn, each: game.routes, text: "Ask about {option}.", effects: [{do: xp}]}
"""


def test_a_game_of_attributes_picks_and_other_dice_is_played(server, seat):
    server.owner.upload(COURIERS)
    gm = server.owner.found("couriers")
    gm.post("npcs", name="Clerk")
    gm.post("clocks", name="Dusk", segments=4)
    seat.open(gm).press("New character")
    seat.submit("Create", {"Name": "Ida", "Motto": "Never late"}, ticked=["Mule"])
    ida = seat.sheet("Ida")
    expect(seat.figure("Ida", "Pace")).to_have_text("+2")
    expect(ida.get_by_role("listitem")).to_have_text(["Motto: Never late", "Mount: Mule"])
    expect(ida).not_to_contain_text("Heal")

    change = "Change by (negative to lower)"
    seat.act_from_more("Ida", "Change an attribute")
    seat.submit("Change", {change: "-2"}, {"Attribute": "Wind"})
    seat.act_from_more("Ida", "Change an attribute")
    seat.submit("Change", {change: "2"}, {"Attribute": "Favours", "Towards": "Clerk"})
    seat.press("Change: Parcels")
    seat.submit("Change", {change: "3"})
    expect(ida).to_contain_text("Favours (Clerk): 2")
    seat.figure("Ida", "Wind").click()
    expect(seat.dialog).to_contain_text("3 → 1")
    seat.submit("Close")

    seat.pick_move("Ida", "Deliver")
    expect(seat.dialog).to_contain_text("1d8, 2d10")
    seat.submit("Roll", {"Table dice": "8 9 2"}, {"Weather": "Foul", "Deadline": "Dusk"})
    expect(seat.dialog.get_by_role("img", name="Die: 8")).to_be_visible()
    expect(seat.dialog).to_contain_text("against 9 and 2")
    seat.submit("Done")
    expect(seat.region("The campaign")).to_contain_text("Parcels 6")
    expect(seat.region("NPCs and clocks")).to_contain_text("1 / 4")

    seat.act("Ida", "Spend leads: Deliver")
    expect(seat.dialog.get_by_role("radio")).to_have_count(3)
    seat.submit("Spend 1 leads", ticked=["Ask about Hills"])
    expect(seat.figure("Ida", "Renown")).to_have_text("1")

    seat.act("Ida", "Level up")
    expect(seat.dialog).to_contain_text("costs 1 of 1 Renown")
    expect(seat.dialog.get_by_role("radio")).to_have_count(0)
    seat.submit("Level up", selected={"Advancement": "A new route"}, ticked=["Sewers"])
    expect(ida).to_contain_text("Routes: Sewers")
    expect(seat.region("Latest")).to_contain_text("Ida reached level 2")


def test_every_type_of_attribute_is_changed_on_a_sheet_an_npc_and_the_campaign(server, seat):
    server.owner.upload((Path(support.__file__).parent / "capes.yaml").read_text())
    gm = server.owner.found("capes")
    ida = gm.create("Ida", stats={"danger": 1, "savior": 0})
    goon = gm.post("npcs", template="goon")["result"]
    seat.open(gm)

    for attribute, answers in {
        "Masked": {"ticked": ["Masked"]},
        "Look": {"typed": {"Look": "A red cape"}},
        "Focus": {"selected": {"Focus": "Savior"}},
        "Highlighted": {"ticked": ["Danger"]},
        "Punch": {"typed": {"Punch": "2d4"}},
        "Strings": {"selected": {"Towards": "Goon"}, "typed": {"Or set to": "3"}},
    }.items():
        seat.act_from_more("Ida", "Change an attribute")
        seat.fill(selected={"Attribute": attribute})
        for label in answers.pop("ticked", ()):
            seat.dialog.get_by_role("checkbox", name=label).check()
        seat.submit("Change", **answers)
    seat.act("Ida", "Raise Luck")
    expect(seat.figure("Ida", "Luck")).to_have_text("3")
    assert ida.sheet["attributes"] == {
        "luck": 3, "score": 10, "masked": True, "look": "A red cape", "focus": "savior",
        "highlighted": ["danger"], "punch": "2d4", "burden": 0, "strings": {goon["id"]: 3},
    }  # fmt: skip

    seat.act("Ida", "Strings (Goon): 3")
    ida.post("attributes/strings", by=-2, **{"with": goon["id"]})
    expect(seat.dialog).to_contain_text("Now 1 · at least 0 · at most 4")
    seat.submit("Change", {"Change by (negative to lower)": "1"})
    seat.act("Ida", "Focus: Savior")
    seat.submit("Change", selected={"Focus": "None"})
    expect(seat.sheet("Ida").get_by_role("listitem")).to_have_text(
        [
            "Masked: Yes",
            "Look: A red cape",
            "Highlighted: Danger",
            "Punch: 2d4",
            "Strings (Goon): 2",
        ]
    )

    seat.press("Lower Team")
    expect(seat.page.get_by_role("button", name="Lower Team")).to_be_disabled()
    assert gm.get()["attributes"]["team"] == 0
    expect_accessible(seat.page)

    seat.page.get_by_role("link", name="Goon", exact=True).click()
    seat.press("Change: Motive")
    seat.submit("Change", {"Motive": "Rent is due"})
    assert gm.get(f"npcs/{goon['id']}")["attributes"]["motive"] == "Rent is due"
    seat.press("Change: Morale")
    gm.delete(f"npcs/{goon['id']}")
    expect(seat.dialog).to_contain_text("Goon is no longer in the campaign.")
