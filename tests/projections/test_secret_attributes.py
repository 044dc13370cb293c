"""A value that only the GMs see reaches no player, by any way out."""

import json

from tests.support.campaign import found, refused
from tests.support.homebrew import bare, pool, recruit
from tests.support.rules import amend

GAME = """
attributes:
  - {id: doom, name: Doom, per: campaign, visibility: gm, max: 7779}
  - {id: grudge, name: Grudge, per: npc, visibility: gm, max: 7779}
  - {id: plot, name: Plot, per: npc, type: text, visibility: gm}
moves:
  - id: pry
    name: Pry
    roll: {}
    outcomes:
      strong:
        effects:
          - {do: change, path: campaign.doom, by: 9}
          - {do: change, path: target.grudge, by: 9}
          - {do: harm, to: target, amount: 1}
  - {id: tempt, name: Tempt, costs: [{do: change, path: campaign.doom, by: 99}], outcome: {}}
"""


def secret_table():
    gm = found(bare(GAME))
    ada = recruit(gm.invite())
    gm.start_session()
    duke = gm.add_npc(name="Duke", health=9, attributes={"plot": "Poison", "grudge": 7771})
    gm.change_attribute("doom", to=7772)
    return gm, ada, duke


def test_no_event_view_warning_or_recap_shows_a_player_a_secret_value():
    gm, ada, duke = secret_table()
    player = ada.seat

    play = ada.move("pry", 5, 5, target=duke)
    assert (pool(gm, "doom"), gm.npc(duke)["attributes"]["grudge"]) == (7779, 7779)
    amend(gm, play, modifier=-1)
    gm.undo(gm.change_npc_attribute(duke, "plot", to="Poison again"))
    gm.undo(gm.change_attribute("doom", by=1))
    gm.edit_npc(duke, visibility="gm")
    gm.edit_npc(duke, visibility="table")

    views = [play.receipt, player.events, player.overview, player.npc(duke), ada.moves(target=duke)]
    seen = json.dumps([*views, player.recap(1), player.recap()])
    assert [w for w in ("777", "Poison", "Doom", "Grudge", "Plot") if w in seen] == []
    assert "Doom went from 0 to 7772." in json.dumps(gm.recap(1, secrets=True))


def test_a_refusal_names_no_secret_value():
    _, ada, _ = secret_table()

    assert [each["why_not"] for each in ada.moves() if each["id"] == "tempt"] == [
        "That cannot be paid."
    ]
    with refused("forbidden"):
        ada.seat.change_attribute("doom", to=9999)
