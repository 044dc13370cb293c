classes:
  - id: wizard
    name: Wizard
    text: >-
      A scholar of dangerous things. Start with a bond or more: one whose great part you have foreseen, one who
      hides something from you, one whose ignorance you will mend.
    health: 4
    damage: d4
    fixed_moves: [spellbook, prepare-spells, cast-a-spell, spell-defense, ritual]
    moves: [prodigy, empowered-magic, fount-of-knowledge, know-it-all, expanded-spellbook, enchanter, logical,
      arcane-ward, counterspell, quick-study, master, greater-empowered-magic, enchanters-soul, highly-logical,
      arcane-armor, protective-counter, ethereal-tether, mystical-puppet-strings, spell-augmentation, self-powered]
    gear: [dungeon-rations]
    picks:
      - {id: race, from: [{id: elf, moves: [elf-wizard]}, {id: human, moves: [human-wizard]}]}
      - id: alignment
        from:
          - {id: good, text: Help someone directly by magic.}
          - {id: neutral, text: Learn something of a magical riddle.}
          - {id: evil, text: Spread dread by magic.}
      - id: defenses
        from: [leather-armor, {id: books-and-potions, gear: [bag-of-books, healing-potion, healing-potion, healing-potion]}]
      - {id: armament, from: [dagger, staff]}
      - {id: extra, from: [healing-potion, {id: antitoxins, gear: [antitoxin, antitoxin, antitoxin]}]}

situations:
  - {id: obscure-lore, text: Nobody else knows the first thing about it.}
  - {id: following-advice, text: You do as the wizard advised.}

moves:
  - id: elf-wizard
    name: Elf
    kind: class
    text: Your cantrips include Detect Magic.
    amend:
      - {move: prepare-spells, outcome: {effects: [{do: change, path: prepared, add: [detect-magic], unless: "has(prepared, 'detect-magic')"}]}}

  - id: human-wizard
    name: Human
    kind: class
    text: One cleric spell counts as a wizard spell for you, and is in your spellbook.
    picks:
      - id: cleric-spell
        from: game.spellbook
        when: lookup(cleric_spells, option) > 0 or has(['sanctify', 'guidance'], option)
        effects: &learn [{do: change, path: spellbook, add: option}]

  - id: spell-defense
    name: Spell Defense
    kind: class
    text: End an ongoing spell to take its level off the damage that you are about to take.
    requires: [&sustaining {when: count(ongoing) > 0, to: make, why: You have no ongoing spell.}]
    inputs: &ongoing [{id: spell, type: one-of, from: ongoing}]
    outcome:
      text: The spell breaks against the blow.
      effects:
        - &end {do: change, path: ongoing, remove: input.spell}
        - {do: modifier, applies: harm, until: scene, value: "-lookup(wizard_spells, input.spell) - lookup(cleric_spells, input.spell)"}

  - id: ritual
    name: Ritual
    kind: class
    text: In a place of power, say what magic you want. It can always be done, on one to four conditions of the GM's.
    outcome: {text: The GM sets the conditions., effects: [{do: choose, chooser: gm, count: 4, up_to: true}]}
    options:
      - {id: time, text: "It takes days, weeks or months."}
      - {id: first, text: Something must be done beforehand.}
      - {id: help, text: Someone must help.}
      - {id: money, text: It is very costly.}
      - {id: lesser, text: "Only a weak, fickle form is possible."}
      - {id: danger, text: It puts you and your allies in danger.}
      - {id: disenchant, text: Something must lose its magic.}

  - id: prodigy
    name: Prodigy
    kind: class
    text: You prepare one spell as if it were a level lower.
    requires: [&level-2 {when: level >= 2, to: take, why: That needs level 2.}]
    picks: [{id: prodigy, from: game.spellbook, when: "lookup(wizard_spells, option) > 0 or has(spellbook, option) and lookup(cleric_spells, option) > 0"}]

  - id: empowered-magic
    name: Empowered Magic
    kind: class
    manual: &beyond Only damage and healing to one target are changed; the table applies any other effect or target.
    text: On a 10+ to Cast a Spell, you may pay a 7-9 price to maximize its effects or double its targets.
    requires: [*level-2]
    amend:
      - move: cast-a-spell
        outcomes: &empowering {strong: {effects: [{do: choose, list: empowered}]}}
        options:
          - &plain {id: plain, list: empowered, text: Cast it as it is.}
          - {id: maximized, list: empowered, text: Maximize its effects., effects: &price [{do: choose, list: price}]}
          - {id: more-targets, list: empowered, text: Double its targets., effects: *price}

  - id: fount-of-knowledge
    name: Fount of Knowledge
    kind: class
    text: Take +1 to Spout Lore on what nobody else knows about.
    requires: [*level-2]
    passives: [{gives: roll, move: spout-lore, value: 1, situation: obscure-lore}]

  - id: know-it-all
    name: Know-It-All
    kind: class
    text: Give your best advice to a character who asks. If they follow it, they take +1 forward and you mark XP.
    requires: [*level-2]
    target: other-character
    outcome: {text: They say whether they follow it., effects: [{do: choose, chooser: target}]}
    options:
      - {id: follow, text: Follow it., effects: [{do: modifier, to: target, value: 1, situation: following-advice}, {do: xp}]}
      - {id: ignore, text: Ignore it.}

  - id: expanded-spellbook
    name: Expanded Spellbook
    kind: class
    text: Add a spell of any class to your spellbook.
    requires: [*level-2]
    picks:
      - id: extra-spell
        from: game.spellbook
        when: not has(spellbook, option) and not has(chosen, option) and not has(['light', 'unseen-servant', 'prestidigitation'], option)
        effects: *learn

  - id: enchanter
    name: Enchanter
    kind: class
    text: Study a magic item at leisure, and the GM tells you truly what it does.
    requires: [*level-2]

  - id: logical
    name: Logical
    kind: class
    text: By strict deduction, you may Discern Realities with INT.
    requires: [*level-2]
    amend: [{move: discern-realities, stats: [int]}]

  - id: arcane-ward
    name: Arcane Ward
    kind: class
    text: While a spell of level 1 or more is prepared, you have +2 armor.
    requires: [*level-2]
    passives:
      - gives: armour
        value: 2
        when: &warded >-
          sum(lookup(wizard_spells, prepared)) + sum(lookup(cleric_spells, prepared)) + sum(lookup(cleric_spells, granted_spells))
          > if(class == 'wizard' and race == 'elf' and has(prepared, 'detect-magic'), 1, 0)

  - id: counterspell
    name: Counterspell
    kind: class
    text: Stake a prepared spell against an arcane spell aimed at you. It shields nobody else.
    requires:
      - *level-2
      - {when: count(prepared) > 0, why: You have no spell to stake.}
    inputs: [{id: spell, type: one-of, from: prepared}]
    roll: {stats: [int]}
    outcomes:
      strong: {text: It does nothing to you.}
      weak:
        text: It does nothing to you, and you forget your stake.
        effects:
          - {do: change, path: prepared, remove: input.spell, unless: &twice "has(prepared_again, input.spell)"}
          - {do: change, path: prepared_again, remove: input.spell, when: *twice}

  - id: quick-study
    name: Quick Study
    kind: class
    text: See an arcane spell at work to learn its name and effects, with +1 to act on that.
    requires: [*level-2]
    outcome: {text: The GM names and describes it., effects: [{do: modifier, value: 1, situation: acting-on-answers}]}

  - id: master
    name: Master
    kind: class
    text: You prepare a second spell as if it were a level lower.
    requires:
      - &level-6 {when: level >= 6, to: take, why: That needs level 6.}
      - {when: "has(moves, 'prodigy')", to: take, why: That needs Prodigy.}
    picks:
      - id: master
        from: game.spellbook
        when: option != prodigy and (lookup(wizard_spells, option) > 0 or has(spellbook, option) and lookup(cleric_spells, option) > 0)

  - id: greater-empowered-magic
    name: Greater Empowered Magic
    kind: class
    manual: *beyond
    text: On a 10+ to Cast a Spell, you may double its effects or its targets. Below 12, that has a 7-9 price.
    replace: empowered-magic
    requires: [*level-6]
    amend:
      - move: cast-a-spell
        outcomes: *empowering
        options:
          - *plain
          - {id: doubled, list: empowered, text: Double its effects., damage: {percent: 200}, effects: &below-12 [{do: choose, list: price, when: roll.total < 12}]}
          - {id: more-targets, list: empowered, text: Double its targets., effects: *below-12}

  - id: enchanters-soul
    name: Enchanter's Soul
    kind: class
    text: At leisure in a place of power, charge a magic item so that its next use is greater, as the GM says.
    requires:
      - *level-6
      - {when: "has(moves, 'enchanter')", to: take, why: That needs Enchanter.}

  - id: highly-logical
    name: Highly Logical
    kind: class
    text: By strict deduction, you may Discern Realities with INT. On a 12+, your three questions can be any at all.
    replace: logical
    requires: [*level-6]
    amend: [{move: discern-realities, stats: [int], outcomes: {strong: {text: "On a 12+ by deduction, they need not be from the list."}}}]

  - id: arcane-armor
    name: Arcane Armor
    kind: class
    text: While a spell of level 1 or more is prepared, you have +4 armor.
    replace: arcane-ward
    requires: [*level-6]
    passives: [{gives: armour, value: 4, when: *warded}]

  - id: protective-counter
    name: Protective Counter
    kind: class
    text: You may Counterspell for an ally in sight, with a roll for each ally.
    requires:
      - *level-6
      - {when: "has(moves, 'counterspell')", to: take, why: That needs Counterspell.}

  - id: ethereal-tether
    name: Ethereal Tether
    kind: class
    text: Given time, link to someone willing or helpless. At any distance you share their senses and can Discern Realities there, and the willing can talk with you.
    requires: [*level-6]

  - id: mystical-puppet-strings
    name: Mystical Puppet Strings
    kind: class
    text: Those whom your magic controls neither recall it nor resent you.
    requires: [*level-6]

  - id: spell-augmentation
    name: Spell Augmentation
    kind: class
    text: End an ongoing spell to add its level to the damage that you are about to deal.
    requires:
      - *level-6
      - *sustaining
    inputs: *ongoing
    outcome:
      text: The spell pours into the blow.
      effects:
        - *end
        - {do: modifier, applies: damage, until: scene, value: "lookup(wizard_spells, input.spell) + lookup(cleric_spells, input.spell)"}

  - id: self-powered
    name: Self-Powered
    kind: class
    text: With time, materials and safety, make a place of power. Say what it is and how it is bound, and the GM names a kind of creature that takes an interest.
    requires: [*level-6]
