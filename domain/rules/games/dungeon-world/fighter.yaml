classes:
  - id: fighter
    name: Fighter
    text: >-
      A master of arms. Start with a bond or more: one who owes you their life, one you swore to guard, one you
      fear will not last below ground, one you mean to toughen.
    health: 10
    damage: d10
    fixed_moves: [bend-bars-lift-gates, signature-weapon, armored]
    moves: [merciless, heirloom, armor-mastery, improved-weapon, seeing-red, interrogator, scent-of-blood, iron-hide,
      blacksmith, bloodthirsty, armored-perfection, evil-eye, taste-of-blood, steel-hide, through-deaths-eyes,
      eye-for-weaponry, superior-warrior,
      multiclass-dabbler, multiclass-initiate]
    gear: [dungeon-rations]
    picks:
      - id: race
        from:
          - {id: dwarf, moves: [dwarf-fighter]}
          - {id: elf, moves: [elf-fighter]}
          - {id: halfling, moves: [halfling-fighter]}
          - {id: human, moves: [human-fighter]}
      - id: alignment
        from:
          - {id: good, text: Stand up for the weaker.}
          - {id: neutral, text: Beat a foe who is worth beating.}
          - {id: evil, text: Slay a foe who is helpless or has yielded.}
      - {id: defenses, from: [{id: chainmail-and-gear, gear: [chainmail, adventuring-gear]}, scale-mail]}
      - id: extra
        count: 2
        from:
          - {id: healing-potions, gear: [healing-potion, healing-potion]}
          - shield
          - {id: provisions, gear: [antitoxin, dungeon-rations, poultices-and-herbs]}
          - {id: coins, text: 22 coins., effects: [{do: change, path: barter, by: 22}]}

items:
  - {id: signature-weapon, name: Signature Weapon, weight: 2, tags: [signature], text: "Its range and enhancements are on its owner's sheet."}

tables:
  enhancement-weight: {hooks-and-spikes: 1, well-crafted: -1}
  enhancement-damage: {hooks-and-spikes: 1, serrated-edges: 1}

attributes:
  - {id: weapon-base, name: Signature weapon, type: one-of, optional: true, options: [sword, axe, hammer, spear, flail, fists]}
  - {id: weapon-range, name: Signature weapon's range, type: set, optional: true, options: [hand, close, reach]}
  - {id: weapon-look, name: Signature weapon's look, type: one-of, optional: true, options: [ancient, unblemished, ornate, blood-stained, sinister]}
  - id: enhancements
    name: Signature weapon's enhancements
    text: >-
      Hooks and spikes: +1 damage, +1 weight. Sharp: 2 piercing. Perfectly weighted: precise. Serrated edges:
      +1 damage. Glows: near one kind of creature. Huge: messy, forceful. Versatile: a second range.
      Well-crafted: -1 weight.
    type: set
    optional: true
    options: [hooks-and-spikes, sharp, perfectly-weighted, serrated-edges, glows, huge, versatile, well-crafted]
  - id: favored-weapon
    name: Weapon that counts as precise
    type: one-of
    optional: true
    options: [signature-weapon, club, shillelagh, staff, dagger, shiv, knife, short-sword, axe, warhammer, mace, spear,
      long-sword, battle-axe, flail, halberd]

situations:
  - {id: small-size, text: Being small is a help.}
  - {id: in-combat, text: You are in a fight.}

moves:
  - id: dwarf-fighter
    name: Dwarf
    kind: class
    text: Over a shared drink, you may Parley with CON.
    amend: [{move: parley, stats: [con]}]

  - id: elf-fighter
    name: Elf
    kind: class
    text: One kind of weapon may count as precise in your hands.
    picks: [{id: favored-weapon, from: [{id: signature-weapon}, club, shillelagh, staff, dagger, shiv, knife, short-sword, axe,
      warhammer, mace, spear, long-sword, battle-axe, flail, halberd]}]
    amend: [{move: hack-and-slash, stats: [dex], when: "weapon.item == favored_weapon or count(weapon.tags) == 0"}]

  - id: halfling-fighter
    name: Halfling
    kind: class
    text: Take +1 to Defy Danger when being small helps.
    passives: [{gives: roll, move: defy-danger, value: 1, situation: small-size}]

  - id: human-fighter
    name: Human
    kind: class
    text: Once a battle, have any one damage roll made again.
    requires: [{unless: "has(marks, 'rerolled')", to: make, why: You have had this battle's reroll.}]
    manual: Dice that have fallen stay in the log, so the table undoes the damage and rolls it again.
    outcome: {text: Roll that damage again., effects: [{do: mark, id: rerolled, until: scene}]}

  - id: bend-bars-lift-gates
    name: Bend Bars, Lift Gates
    kind: class
    text: Break through a lifeless obstacle by sheer strength.
    roll: {stats: [str]}
    outcomes:
      strong: {text: Pick three., effects: [{do: choose, count: 3}]}
      weak: {text: Pick two., effects: [{do: choose, count: 2}]}
    options:
      - {id: quick, text: It is quick.}
      - {id: no-damage, text: You spoil nothing of worth.}
      - {id: quiet, text: It is fairly quiet.}
      - {id: fixable, text: It is easily mended.}

  - id: signature-weapon
    name: Signature Weapon
    kind: class
    text: A weapon like no other. Pick its kind, two enhancements, its range and its look.
    picks:
      - {id: weapon-base, from: game.weapon_base, effects: [{do: change, path: gear, add: [signature-weapon]}]}
      - {id: enhancements, count: 2, from: game.enhancements}
      - {id: weapon-range, count: "if(has(chosen, 'versatile'), 2, 1)", from: game.weapon_range}
      - {id: weapon-look, from: game.weapon_look}
    passives:
      - {gives: damage, value: "sum(lookup(enhancement_damage, enhancements))", when: "weapon.item == 'signature-weapon'"}
      - {gives: damage, value: 0, piercing: 2, when: "weapon.item == 'signature-weapon' and has(enhancements, 'sharp')"}
    amend:
      - {move: hack-and-slash, stats: [dex], instead: true, when: "has(enhancements, 'perfectly-weighted') and weapon.item == 'signature-weapon'"}
      - {move: hack-and-slash, stats: [dex], when: "has(enhancements, 'perfectly-weighted') and count(weapon.tags) == 0"}

  - id: merciless
    name: Merciless
    kind: class
    text: You deal +1d4 damage.
    requires: [&level-2 {when: level >= 2, to: take, why: That needs level 2.}]
    passives: [{gives: damage, value: 1d4}]

  - id: heirloom
    name: Heirloom
    kind: class
    text: Ask the spirits in your signature weapon about your plight. They may have questions too.
    requires: [*level-2]
    roll: {stats: [cha]}
    outcomes:
      strong: {text: The GM answers in detail.}
      weak: {text: The GM gives a vague sense.}

  - id: armor-mastery
    name: Armor Mastery
    kind: class
    text: Cancel the damage that you are about to take. Your armor or shield loses 1 armor, and is ruined at 0.
    requires:
      - *level-2
      - &armored {when: worn_armour > 0, why: You wear no armor or shield.}
    manual: &dent No effect edits a piece of gear, so lower its armor yourself.
    outcome: {text: Your armor takes it., effects: [&negate {do: modifier, applies: harm, percent: 0, until: scene}]}

  - id: improved-weapon
    name: Improved Weapon
    kind: class
    text: Your signature weapon gains an enhancement.
    requires: [*level-2]
    picks:
      - {id: enhancements, from: game.enhancements, when: "not has(enhancements, option)"}
      - {id: weapon-range, count: "if(has(chosen, 'versatile'), 1, 0)", from: game.weapon_range, when: "not has(weapon_range, option)"}

  - id: seeing-red
    name: Seeing Red
    kind: class
    text: Take +1 to Discern Realities in a fight.
    requires: [*level-2]
    passives: [{gives: roll, move: discern-realities, value: 1, situation: in-combat}]

  - id: interrogator
    name: Interrogator
    kind: class
    text: With threats of violence, you may Parley with STR.
    requires: [*level-2]
    amend: [{move: parley, stats: [str]}]

  - id: scent-of-blood
    name: Scent of Blood
    kind: class
    text: After Hack and Slash, your next attack on that foe deals +1d4.
    requires: [*level-2]
    amend:
      - move: hack-and-slash
        outcomes: {strong: &scent {afterwards: [{do: modifier, label: Scent of Blood, applies: damage, value: 1d4, situation: same-foe, until: scene}]}, weak: *scent, miss: *scent}

  - id: iron-hide
    name: Iron Hide
    kind: class
    text: You have +1 armor.
    requires: [*level-2]
    passives: [{gives: armour, value: 1}]

  - id: blacksmith
    name: Blacksmith
    kind: class
    text: At a forge, destroy a magic weapon to give its powers to your signature weapon.
    requires: [*level-2]
    manual: Magic powers are the GM's own, so drop the one weapon and edit the other.

  - id: bloodthirsty
    name: Bloodthirsty
    kind: class
    text: You deal +1d8 damage.
    replace: merciless
    requires: [&level-6 {when: level >= 6, to: take, why: That needs level 6.}]
    passives: [{gives: damage, value: 1d8}]

  - id: armored-perfection
    name: Armored Perfection
    kind: class
    text: Cancel the damage that you are about to take, with +1 forward against the attacker. Your armor or shield loses 1 armor, and is ruined at 0.
    replace: armor-mastery
    requires:
      - *level-6
      - *armored
    manual: *dent
    outcome: {text: Your armor takes it., effects: [*negate, {do: modifier, value: 1, situation: against-them}]}

  - id: evil-eye
    name: Evil Eye
    kind: class
    text: Glare about you as a fight begins.
    requires:
      - *level-6
      - {when: "has(moves, 'seeing-red')", to: take, why: That needs Seeing Red.}
    roll: {stats: [cha]}
    outcomes:
      strong: {text: Hold 2., effects: [{do: hold, amount: 2}]}
      weak: {text: Hold 1., effects: [{do: hold, amount: 1}]}
      miss: {text: Your foes take you for the chief threat.}
    options:
      - {id: stare, text: An NPC cannot act while you hold their gaze.}

  - id: taste-of-blood
    name: Taste of Blood
    kind: class
    text: After Hack and Slash, your next attack on that foe deals +1d8.
    replace: scent-of-blood
    requires: [*level-6]
    amend:
      - move: hack-and-slash
        outcomes: {strong: &taste {afterwards: [{do: modifier, label: Taste of Blood, applies: damage, value: 1d8, situation: same-foe, until: scene}]}, weak: *taste, miss: *taste}

  - id: steel-hide
    name: Steel Hide
    kind: class
    text: You have +2 armor.
    replace: iron-hide
    requires: [*level-6]
    passives: [{gives: armour, value: 2}]

  - id: through-deaths-eyes
    name: Through Death's Eyes
    kind: class
    text: Foresee a battle as you enter it. The GM makes it so, if it can be.
    requires: [*level-6]
    roll: {stats: [wis]}
    outcomes:
      strong: {text: Name one NPC who lives and one who dies.}
      weak: {text: Name one NPC who lives or one who dies.}
      miss: {text: "You see your own end, for -1 ongoing in this battle.", effects: [{do: modifier, lasts: ongoing, value: -1, until: scene}]}

  - id: eye-for-weaponry
    name: Eye for Weaponry
    kind: class
    text: Look at a foe's weapons, and the GM tells you their damage.
    requires: [*level-6]

  - id: superior-warrior
    name: Superior Warrior
    kind: class
    text: A 12+ on Hack and Slash also awes, dismays or scares the foe, whose attack misses.
    requires: [*level-6]
    amend: [{move: hack-and-slash, outcomes: {strong: {text: "On a 12+, they miss and are awed, dismayed or scared."}}}]
