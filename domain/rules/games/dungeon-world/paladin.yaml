classes:
  - id: paladin
    name: Paladin
    text: >-
      A holy warrior, and always human. Start with a bond or more: one whose ways imperil their soul, one proven
      beside you in battle, one you hope will find the true way, one whose courage teaches you.
    health: 10
    damage: d10
    fixed_moves: [human-paladin, lay-on-hands, i-am-the-law, quest, armored]
    moves: [divine-favor, bloody-aegis, smite, exterminatus, charge, staunch-defender, setup-strike, holy-protection,
      voice-of-authority, hospitaller, evidence-of-faith, holy-smite, ever-onward, impervious-defender,
      tandem-strike, divine-protection-paladin, divine-authority, perfect-hospitaller, indomitable, perfect-knight]
    gear: [dungeon-rations, scale-mail, mark-of-faith]
    picks:
      - {id: race, from: [human], up_to: true}
      - id: alignment
        from:
          - {id: lawful, text: Show a lawbreaker or an infidel no mercy.}
          - {id: good, text: Risk yourself for someone weaker.}
      - {id: armament, from: [halberd, {id: long-sword-and-shield, gear: [paladins-long-sword, shield]}]}
      - {id: extra, from: [adventuring-gear, {id: rations-and-potion, gear: [dungeon-rations, healing-potion]}]}

items:
  - {id: mark-of-faith, name: Mark of Faith}
  - {id: paladins-long-sword, name: Paladin's Long Sword, weight: 1, harm: 1, tags: [close]}

attributes:
  - {id: quest, name: Quest, type: one-of, optional: true, options: [slay, defend, discover], text: Clear it when the quest ends.}
  - id: boons
    name: Boons
    text: A sure bearing on one thing; immunity to one thing; a sign of holy office; an ear for lies; speech that all understand; no need of food, drink or sleep.
    type: set
    optional: true
    options: [direction, invulnerability, authority, pierce-lies, voice, no-hunger]
  - id: vows
    name: Vows
    text: No cowardly tricks; no excess; daily worship; spare no evil creature; no lies; comfort all in need.
    type: set
    optional: true
    options: [honor, temperance, piety, valor, truth, hospitality]
  - {id: sworn, name: Sworn to defeat an enemy, type: flag, optional: true, text: Clear it once they fall or you are redeemed.}
  - {id: wounds-taken-on, name: Wounds last taken on, min: 0, optional: true, resets: scene}

situations:
  - {id: disease, text: "You cure a disease, and no damage."}
  - {id: sworn-enemy, text: You strike the enemy whom you swore to defeat.}

moves:
  - id: human-paladin
    name: Human
    kind: class
    text: Pray a moment and ask what is evil here, and the GM answers truly.
    requires: [{when: "false", to: take, why: That comes with being a paladin.}]

  - id: lay-on-hands
    name: Lay on Hands
    kind: class
    text: Touch someone's skin and pray, to heal 1d8 or one disease.
    target: other
    roll: {stats: [cha]}
    outcomes:
      strong: {text: They are healed., effects: [{do: heal, to: target, amount: 1d8, unless: &disease "has(situations, 'disease')"}]}
      weak:
        text: They are healed, and you take on what ailed them.
        effects:
          - {do: change, path: wounds_taken_on, to: "min(1d8, target.max_health - target.health)", unless: *disease}
          - {do: heal, to: target, amount: wounds_taken_on, unless: *disease}
          - {do: harm, amount: wounds_taken_on, unless: *disease}

  - id: i-am-the-law
    name: I Am the Law
    kind: class
    text: Command an NPC in your god's name.
    target: other
    roll: {stats: [cha]}
    outcomes:
      strong: {text: "They pick one, and you take +1 forward against them.", effects: [&react {do: choose, chooser: gm}, &edge {do: modifier, value: 1, situation: against-them}]}
      weak: {text: They pick one., effects: [*react]}
      miss: {text: "They do as they like, and you take -1 forward against them.", effects: [{do: modifier, value: -1, situation: against-them}]}
    options:
      - {id: obey, text: They obey.}
      - {id: flee, text: They edge away and run.}
      - {id: attack, text: They attack you.}

  - id: quest
    name: Quest
    kind: class
    text: By prayer and cleansing, vow to slay a blight, defend someone or uncover a truth. Take up to two boons, which last while you keep the vows that the GM sets.
    requires: [{when: "count(input.boons) <= if(has(moves, 'perfect-knight'), 3, 2)", why: A third boon needs Perfect Knight.}]
    inputs:
      - {id: goal, type: one-of, from: game.quest}
      - {id: boons, type: set, from: game.boons, max: 3}
    outcome:
      text: The GM sets your vows.
      effects:
        - {do: change, path: quest, to: input.goal}
        - {do: change, path: boons, to: input.boons}
        - {do: change, path: vows, to: []}
        - {do: choose, chooser: gm, count: 6, up_to: true}
    options:
      - {id: vow, each: game.vows, text: "{option}", effects: [{do: change, path: vows, add: option}]}
    amend:
      - {move: make-camp, free: true, when: &fed "quest != '' and has(boons, 'no-hunger')"}
      - {move: mark-rations, free: true, when: *fed}

  - id: divine-favor
    name: Divine Favor
    kind: class
    text: Take a god, and gain Commune and Cast a Spell as a cleric of level 1, rising with each later level.
    requires: [&level-2 {when: level >= 2, to: take, why: That needs level 2.}]
    grants: [commune]

  - id: bloody-aegis
    name: Bloody Aegis
    kind: class
    text: Take a debility in place of the damage that you are about to take.
    requires:
      - *level-2
      - {when: count(debilities) < 6, why: You have every debility.}
    inputs: [{id: debility, type: one-of, from: game.debilities, when: "not has(debilities, option)"}]
    outcome:
      text: You bear it.
      effects: [{do: change, path: debilities, add: input.debility}, {do: modifier, applies: harm, percent: 0, until: scene}]

  - id: smite
    name: Smite
    kind: class
    text: A quest gives your blows +1d4 damage.
    requires: [*level-2]
    passives: [{gives: damage, value: 1d4, when: &questing "quest != ''"}]

  - id: exterminatus
    name: Exterminatus
    kind: class
    text: Swear aloud to defeat an enemy. Your damage is +2d4 to them and -4 to all others, until they fall or, having failed, you redeem yourself.
    requires: [*level-2]
    outcome: {text: You have sworn., effects: [{do: change, path: sworn, to: true}]}
    passives:
      - {gives: damage, value: 2d4, when: "sworn and has(situations, 'sworn-enemy')"}
      - {gives: damage, value: -4, when: "sworn and not has(situations, 'sworn-enemy')"}

  - id: charge
    name: Charge!
    kind: class
    text: Lead the way into a fight, and your followers take +1 forward.
    requires: [*level-2]
    outcome: {text: They follow you in., effects: [&charge {do: modifier, to: others, value: 1}]}

  - id: staunch-defender
    name: Staunch Defender
    kind: class
    text: Defend gives +1 hold, even on a miss.
    requires: [*level-2]
    amend: [{move: defend, hold: 1, outcomes: {miss: &even-so {effects: [{do: hold, amount: 0}]}}}]

  - id: setup-strike
    name: Setup Strike
    kind: class
    text: After you Hack and Slash, name an ally, whose next attack on that foe deals +1d4.
    requires: [*level-2]
    target: other-character
    outcome:
      text: You make them an opening.
      effects: [&opening {do: modifier, to: target, applies: damage, value: 1d4, situation: same-foe, until: scene}]

  - id: holy-protection
    name: Holy Protection
    kind: class
    text: A quest gives you +1 armor.
    requires: [*level-2]
    passives: [{gives: armour, value: 1, when: *questing}]

  - id: voice-of-authority
    name: Voice of Authority
    kind: class
    text: Take +1 to Order Hirelings.
    requires: [*level-2]
    passives: &authority [{gives: roll, move: order-hirelings, value: 1}]

  - id: hospitaller
    name: Hospitaller
    kind: class
    text: You heal allies of +1d8.
    requires: [*level-2]
    triggers: [{event: gave-healing, effects: [{do: heal, to: target, amount: 1d8}]}]

  - id: evidence-of-faith
    name: Evidence of Faith
    kind: class
    text: Witness divine magic to learn whose it is and what it does, with +1 to act on that.
    requires:
      - &level-6 {when: level >= 6, to: take, why: That needs level 6.}
      - {when: "has(moves, 'divine-favor')", to: take, why: That needs Divine Favor.}
    outcome: {text: The GM tells you., effects: [{do: modifier, value: 1, situation: acting-on-answers}]}

  - id: holy-smite
    name: Holy Smite
    kind: class
    text: A quest gives your blows +1d8 damage.
    replace: smite
    requires: [*level-6]
    passives: [{gives: damage, value: 1d8, when: *questing}]

  - id: ever-onward
    name: Ever Onward
    kind: class
    text: Lead the way into a fight, and your followers take +1 forward and +2 armor forward.
    replace: charge
    requires: [*level-6]
    outcome: {text: They follow you in., effects: [*charge, {do: modifier, to: others, applies: armour, value: 2}]}

  - id: impervious-defender
    name: Impervious Defender
    kind: class
    text: Defend gives +1 hold, even on a miss. A 12+ gives no hold, but foils the nearest attacker to your clear advantage.
    replace: staunch-defender
    requires: [*level-6]
    amend:
      - move: defend
        hold: 1
        outcomes:
          miss: *even-so
          strong:
            text: On a 12+, the nearest attacker is foiled instead.
            effects: [{do: change, path: hold.defend, to: 0, when: roll.total >= 12}]

  - id: tandem-strike
    name: Tandem Strike
    kind: class
    text: After you Hack and Slash, name an ally, whose next attack on that foe has +1 and deals +1d4.
    replace: setup-strike
    requires: [*level-6]
    target: other-character
    outcome: {text: You make them an opening., effects: [*opening, {do: modifier, to: target, value: 1, situation: same-foe, until: scene}]}

  - id: divine-protection-paladin
    name: Divine Protection
    kind: class
    text: A quest gives you +2 armor.
    replace: holy-protection
    requires: [*level-6]
    passives: [{gives: armour, value: 2, when: *questing}]

  - id: divine-authority
    name: Divine Authority
    kind: class
    text: Take +1 to Order Hirelings. On a 12+, they rise above their fear and excel.
    replace: voice-of-authority
    requires: [*level-6]
    passives: *authority
    amend: [{move: order-hirelings, outcomes: {strong: {text: "On a 12+, they excel."}}}]

  - id: perfect-hospitaller
    name: Perfect Hospitaller
    kind: class
    text: You heal allies of +2d8.
    replace: hospitaller
    requires: [*level-6]
    triggers: [{event: gave-healing, effects: [{do: heal, to: target, amount: 2d8}]}]

  - id: indomitable
    name: Indomitable
    kind: class
    text: Each debility that you suffer gives +1 forward against its cause.
    requires: [*level-6]
    triggers: [{event: changed, path: debilities, when: change.by > 0, effects: [*edge]}]

  - id: perfect-knight
    name: Perfect Knight
    kind: class
    text: A quest has three boons.
    requires: [*level-6]
