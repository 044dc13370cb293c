classes:
  - id: thief
    name: Thief
    text: >-
      A light finger and a quick knife. Start with a bond or more: one you robbed, one who covers for you, one who
      knows enough to hang you, your partner in a swindle.
    health: 6
    damage: d8
    fixed_moves: [trap-expert, tricks-of-the-trade, backstab, flexible-morals, poisoner]
    moves: [cheap-shot, cautious, wealth-and-taste, shoot-first, poison-master, envenom, brewer, underdog, connections,
      dirty-fighter, extremely-cautious, alchemist, serious-underdog, evasion, strong-arm-true-aim, escape-route,
      disguise, heist]
    gear: [dungeon-rations, leather-armor]
    picks:
      - {id: race, from: [{id: halfling, moves: [halfling-thief]}, {id: human, moves: [human-thief]}]}
      - id: alignment
        from:
          - {id: chaotic, text: Rush into peril with no plan.}
          - {id: neutral, text: "Go unnoticed, or slip inside somewhere."}
          - {id: evil, text: Pass your peril or your guilt to another.}
      - id: armament
        text: Either comes with 10 coins.
        from: [{id: dagger-and-short-sword, gear: [dagger, short-sword]}, rapier]
        effects: [{do: change, path: barter, by: 10}]
      - id: ranged
        from:
          - {id: throwing-daggers, gear: [throwing-dagger, throwing-dagger, throwing-dagger]}
          - {id: ragged-bow, gear: [ragged-bow, bundle-of-arrows]}
      - {id: extra, from: [adventuring-gear, healing-potion]}

situations:
  - {id: about-crime, text: It concerns criminal doings.}
  - {id: backstabbing, text: You backstab without rolling.}
  - {id: outnumbered, text: They are more than you.}

moves:
  - id: halfling-thief
    name: Halfling
    kind: class
    text: Ranged attacks deal +2 damage.
    passives: [{gives: damage, value: 2, when: "roll.move == 'volley' or roll.move != 'hack-and-slash' and roll.move != 'backstab' and has(weapon.tags, 'near')"}]

  - id: human-thief
    name: Human
    kind: class
    text: Take +1 to Spout Lore and Discern Realities about crime.
    passives:
      - {gives: roll, move: spout-lore, value: 1, situation: about-crime}
      - {gives: roll, move: discern-realities, value: 1, situation: about-crime}

  - id: trap-expert
    name: Trap Expert
    kind: class
    text: Look over a dangerous place, and spend hold on questions as you cross it.
    roll: {stats: [dex]}
    outcomes:
      strong: {text: Hold 3., effects: [{do: hold, amount: 3}]}
      weak: {text: Hold 1., effects: [{do: hold, amount: 1}]}
    options:
      - {id: trap, text: "Is this trapped, and what sets it off?"}
      - {id: effect, text: "What happens if it goes off?"}
      - {id: hidden, text: "Is anything else concealed?"}

  - id: tricks-of-the-trade
    name: Tricks of the Trade
    kind: class
    text: Pick a lock or a pocket, or disarm a trap.
    roll: {stats: [dex]}
    outcomes:
      strong: {text: It is done cleanly.}
      weak: {text: "It is done, and the GM has you choose between two of suspicion, danger and cost."}

  - id: backstab
    name: Backstab
    kind: class
    text: Against a helpless or surprised foe in melee, use Deal Damage, or roll.
    target: other
    roll: {stats: [dex]}
    outcomes:
      strong: {text: Pick two., effects: [{do: choose, count: 2}]}
      weak: {text: Pick one., effects: [{do: choose}]}
    options:
      - {id: no-melee, text: You stay out of a melee.}
      - {id: damage, text: Deal your damage +1d6., damage: {dice: 1d6}, effects: [{do: damage}]}
      - {id: advantage, text: You or an ally take +1 forward on the opening., effects: [{do: modifier, to: ally, value: 1, situation: against-them}]}
      - {id: reduce-armor, text: They have 1 less armor until it is mended., effects: [{do: change, path: target.armour, by: -1}]}

  - id: flexible-morals
    name: Flexible Morals
    kind: class
    text: To anyone who probes it, your alignment is whatever you say.

  - id: poisoner
    name: Poisoner
    kind: class
    text: One poison is safe for you, and you start with three doses. With time, materials and safety, brew three more for nothing.
    manual: An NPC carries no modifiers, so the GM applies Bloodweed and Serpent's Tears to damage.
    picks:
      - id: poison
        from: game.poison
        effects: [{do: change, path: gear, add: "[option, option, option]"}, {do: change, path: safe_poisons, add: option}]
    outcome: {text: You brew three doses., effects: [{do: change, path: gear, add: "[poison, poison, poison]"}]}

  - id: cheap-shot
    name: Cheap Shot
    kind: class
    text: Backstab deals +1d6 with a precise or hand weapon.
    requires: [&level-2 {when: level >= 2, to: take, why: That needs level 2.}]
    passives:
      - gives: damage
        value: 1d6
        when: &cheap >-
          (has(weapon.tags, 'precise') or has(weapon.tags, 'hand') or has(moves, 'elf-fighter') and weapon.item == favored_weapon
          or weapon.item == 'signature-weapon' and (has(enhancements, 'perfectly-weighted') or has(weapon_range, 'hand')))
          and (roll.move == 'backstab' or has(situations, 'backstabbing'))

  - id: cautious
    name: Cautious
    kind: class
    text: Trap Expert gives +1 hold, even on a miss.
    requires: [*level-2]
    amend: [{move: trap-expert, hold: 1, outcomes: {miss: &even-so {effects: [{do: hold, amount: 0}]}}}]

  - id: wealth-and-taste
    name: Wealth and Taste
    kind: class
    text: Flaunt your best possession, and someone you pick will do anything for it or its like.
    requires: [*level-2]

  - id: shoot-first
    name: Shoot First
    kind: class
    text: Nothing surprises you. When a foe would, you act first.
    requires: [*level-2]

  - id: poison-master
    name: Poison Master
    kind: class
    text: A poison that you have used once is safe for you.
    requires: [*level-2]
    triggers:
      - {event: leveled, effects: &safe [{do: change, path: safe_poisons, to: poisons_used}, {do: change, path: safe_poisons, add: poison, unless: "has(safe_poisons, poison)"}]}
      - {event: changed, path: poisons_used, effects: *safe}

  - id: envenom
    name: Envenom
    kind: class
    text: On your weapon, an applied poison that is safe for you works by touch.
    requires: [*level-2]

  - id: brewer
    name: Brewer
    kind: class
    text: With time, materials and safety, brew three doses of a poison that you have used.
    requires: [*level-2]
    inputs: [{id: poison, type: one-of, from: poisons_used}]
    outcome: {text: You brew three doses., effects: [{do: change, path: gear, add: "[input.poison, input.poison, input.poison]"}]}

  - id: underdog
    name: Underdog
    kind: class
    text: Outnumbered, you have +1 armor.
    requires: [*level-2]
    passives: [&underdog {gives: armour, value: 1, situation: outnumbered}]

  - id: connections
    name: Connections
    kind: class
    text: Ask the underworld for something.
    requires: [*level-2]
    roll: {stats: [cha]}
    outcomes:
      strong: {text: Someone has the very thing.}
      weak: {text: Pick one., effects: [{do: choose}]}
    options:
      - {id: close, text: Make do with something like it.}
      - {id: strings, text: "Have it, on conditions."}

  - id: dirty-fighter
    name: Dirty Fighter
    kind: class
    text: With a precise or hand weapon, Backstab deals +1d8 and other attacks +1d4.
    replace: cheap-shot
    requires: [&level-6 {when: level >= 6, to: take, why: That needs level 6.}]
    passives:
      - {gives: damage, value: 1d8, when: *cheap}
      - gives: damage
        value: 1d4
        when: >-
          (has(weapon.tags, 'precise') or has(weapon.tags, 'hand') or has(moves, 'elf-fighter') and weapon.item == favored_weapon
          or weapon.item == 'signature-weapon' and (has(enhancements, 'perfectly-weighted') or has(weapon_range, 'hand')))
          and not (roll.move == 'backstab' or has(situations, 'backstabbing'))

  - id: extremely-cautious
    name: Extremely Cautious
    kind: class
    text: Trap Expert gives +1 hold, even on a miss. On a 12+, the GM also tells you of the next trap's effect, trigger, maker and use to you.
    replace: cautious
    requires: [*level-6]
    amend: [{move: trap-expert, hold: 1, outcomes: {miss: *even-so, strong: {text: "On a 12+, you learn all about the next trap that you near."}}}]

  - id: alchemist
    name: Alchemist
    kind: class
    text: With time, materials and safety, brew three doses of a poison that you have used. Or name none and describe a new one, which the GM allows with caveats.
    replace: brewer
    requires: [*level-6]
    inputs: [{id: poison, type: set, from: poisons_used, max: 1}]
    outcome:
      text: You set to brewing.
      effects:
        - &dose {do: change, path: gear, add: input.poison, when: count(input.poison) > 0}
        - *dose
        - *dose
        - {do: choose, chooser: gm, count: 4, up_to: true, when: count(input.poison) == 0}
    options:
      - {id: circumstances, text: It needs the right conditions.}
      - {id: weaker, text: It is milder than you hoped.}
      - {id: slow, text: It acts slowly.}
      - {id: side-effects, text: It leaves plain signs.}

  - id: serious-underdog
    name: Serious Underdog
    kind: class
    text: You have +1 armor, or +2 when outnumbered.
    replace: underdog
    requires: [*level-6]
    passives: [{gives: armour, value: 1}, *underdog]

  - id: evasion
    name: Evasion
    kind: class
    text: A 12+ on Defy Danger does better than you meant, as the GM describes.
    requires: [*level-6]
    amend: [{move: defy-danger, outcomes: {strong: {text: "On a 12+, the GM offers something better still."}}}]

  - id: strong-arm-true-aim
    name: Strong Arm, True Aim
    kind: class
    text: You can Volley with any melee weapon. It is then gone, and you cannot spend ammo on a 7-9.
    requires: [*level-6]
    amend:
      - move: volley
        when: count(weapon.tags) > 0 and not (has(weapon.tags, 'near') or has(weapon.tags, 'far') or has(weapon.tags, 'thrown'))
        outcomes: {strong: &gone {afterwards: [{do: change, path: gear, remove: weapon.item}]}, weak: *gone, miss: *gone}

  - id: escape-route
    name: Escape Route
    kind: class
    text: When you are in over your head, name a way out.
    requires: [*level-6]
    roll: {stats: [dex]}
    outcomes:
      strong: {text: You are away.}
      weak: {text: Stay or go., effects: [{do: choose}]}
    options:
      - {id: stay, text: Stay.}
      - {id: go, text: "Go, leaving or bringing along what the GM says."}

  - id: disguise
    name: Disguise
    kind: class
    text: With time and materials, pass for any creature of about your build. Only your deeds can betray you.
    requires: [*level-6]

  - id: heist
    name: Heist
    kind: class
    text: Plan a theft, and ask the GM who will miss the thing, what best guards it, who will give chase and who else wants it.
    requires: [*level-6]
    outcome:
      text: All take +1 forward to act on the answers.
      effects: [{do: modifier, to: party, value: 1, situation: acting-on-answers}]
