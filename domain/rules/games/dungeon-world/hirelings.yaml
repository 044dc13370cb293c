attributes:
  - {id: loyalty, name: Loyalty, per: npc, optional: true, text: Great deeds and failures change it for good.}
  - {id: goodwill, name: Loyalty forward, per: npc, optional: true, text: "A kindness is +1 and a slight -1, for the next order."}
  - {id: unpaid, name: Cost overdue, per: npc, optional: true, type: flag, text: Loyalty has -1 until the cost is met.}
  - {id: cost, name: Cost, per: npc, optional: true, type: one-of, options: [thrill-of-victory, money, uncovered-knowledge, fame-and-glory, debauchery, good-accomplished]}
  - {id: adept, name: Adept, per: npc, optional: true, min: 0, text: "Strengthens a spell of a level below this skill, as the GM says, and suffers its ill effects first."}
  - {id: burglar, name: Burglar, per: npc, optional: true, min: 0, text: "Leads the way and takes a trap in full, adding this to your roll and armor against it. Can disarm it while you camp."}
  - {id: minstrel, name: Minstrel, per: npc, optional: true, min: 0, text: "Wins you a welcome in inns and halls, and takes this off prices in town."}
  - {id: priest, name: Priest, per: npc, optional: true, min: 0, text: "Adds this to healing in camp. First aid heals twice this, for -1 forward."}
  - {id: protector, name: Protector, per: npc, optional: true, min: 0, text: "Adds this to your armor against an attack, then loses 1 until healed or rested. Can intervene as you defy danger."}
  - {id: tracker, name: Tracker, per: npc, optional: true, min: 0, text: "After a camp, follows a trail to its next great change. Guides you safely on a journey of fewer rations than this."}
  - {id: warrior, name: Warrior, per: npc, optional: true, min: 0, text: "Adds this to your damage, and bears the brunt of any answer."}

situations:
  - {id: against-the-trap, text: You face the trap that your burglar sprang.}

npcs:
  - id: hireling
    name: Hireling
    tags: [hireling]
    text: >-
      Pick a cost, due about once a session, and share points among loyalty (usually 0 to 2) and skills:
      2-5 from a village, 4-6 from a town, 5-8 from a keep, 6-10 from a city. Few serve someone whose
      level is below their best skill.

moves:
  - id: order-hirelings
    name: Order Hirelings
    deed: keep {a hireling} in line
    kind: special
    text: Your orders put a hireling, the target, into danger, disgrace or folly.
    target: other
    requires: [{when: not target.is_character, why: A hireling is an NPC.}]
    roll: {add: "target.loyalty + target.goodwill - if(target.unpaid, 1, 0)"}
    outcomes:
      strong: {text: They hold steady and obey., effects: &spent [{do: change, path: target.goodwill, to: 0, when: target.goodwill != 0}]}
      weak: {text: "They obey, and later make demands. Refuse those and they leave in anger.", effects: *spent}
      miss: {text: The GM makes a move., effects: *spent}

  - id: call-on-a-hireling
    name: Call on a Hireling
    kind: special
    text: Use a skill of the target's. A protector's, burglar's or warrior's help comes before the damage.
    manual: A minstrel's discount, an adept's help and a protector's recovery are the GM's to apply.
    target: other
    statuses: [active, stable]
    inputs: [{id: skill, type: one-of, from: [burglar, priest, protector, warrior]}]
    requires: [{when: "target.attributes[input.skill] > 0", why: The target lacks that skill.}]
    outcome:
      text: They do their part.
      effects:
        - {do: modifier, to: party, when: &burglar "input.skill == 'burglar'", value: target.burglar, situation: against-the-trap, until: scene}
        - {do: modifier, to: party, when: *burglar, applies: armour, value: target.burglar, situation: against-the-trap, until: scene}
        - {do: heal, when: &priest "input.skill == 'priest'", amount: 2 * target.priest}
        - {do: modifier, when: *priest, value: -1}
        - {do: modifier, when: &protector "input.skill == 'protector'", applies: armour, value: target.protector}
        - {do: change, when: *protector, path: target.protector, by: -1}
        - {do: modifier, when: "input.skill == 'warrior'", applies: damage, value: target.warrior}

  - id: intervene
    name: Intervene
    kind: special
    text: A protector in your hire adds +1 to your Defy Danger, which can then be no better than 9.
    target: own-play
    requires: [{when: "roll.move == 'defy-danger'", why: A protector intervenes only in Defy Danger.}]
    outcome: {text: Your protector steps in., effects: [{do: adjust-roll, value: "min(1, 9 - roll.total)", once: true}]}
