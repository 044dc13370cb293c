classes:
  - id: cleric
    name: Cleric
    text: >-
      A god's hand in the world. Start with a bond or more: one who insulted your god, one whose faith you
      trust, one you must keep safe, one you mean to convert.
    health: 8
    damage: d6
    fixed_moves: [deity, divine-guidance, turn-undead, commune, cast-a-spell]
    moves: [chosen-one, invigorate, the-scales-of-life-and-death, serenity, first-aid, divine-intervention, penitent,
      empower, orison-for-guidance, divine-protection, devoted-healer, anointed, apotheosis, reaper, providence,
      greater-first-aid, divine-invincibility, martyr, divine-armor, greater-empower,
      multiclass-dabbler]
    gear: [dungeon-rations, holy-symbol]
    picks:
      - {id: race, from: [{id: dwarf, moves: [dwarf-cleric]}, {id: human, moves: [human-cleric]}]}
      - id: alignment
        from:
          - {id: good, text: Risk yourself to heal someone.}
          - {id: lawful, text: Risk yourself to keep your faith's teaching.}
          - {id: evil, text: Hurt someone to show that your faith is the greater.}
      - {id: defenses, from: [chainmail, shield]}
      - {id: armament, from: [warhammer, mace, {id: staff-and-bandages, gear: [staff, bandages]}]}
      - {id: extra, from: [{id: gear-and-rations, gear: [adventuring-gear, dungeon-rations]}, healing-potion]}

items:
  - {id: holy-symbol, name: Holy Symbol}

attributes:
  - {id: deity, name: Deity, type: text, optional: true}
  - id: domain
    name: Domain
    type: one-of
    optional: true
    options: [healing-and-restoration, bloody-conquest, civilization, knowledge-and-hidden-things, downtrodden-and-forgotten, what-lies-beneath]
  - {id: petition, name: Petition, type: one-of, optional: true, options: [suffering, gaining-secrets, offering, personal-victory]}
  - {id: healer-since, name: Devoted Healer since level, min: 0, optional: true, edited_by: gm}
  - {id: divine-hold, name: Divine hold, min: 0, optional: true}

situations:
  - {id: scales-of-life-and-death, text: Someone with The Scales of Life and Death is at your side.}

moves:
  - id: dwarf-cleric
    name: Dwarf
    kind: class
    text: Your rotes include Words of the Unspeaking, which then works only on stone.
    amend:
      - move: commune
        outcome: {effects: [{do: change, path: granted_spells, add: [words-of-the-unspeaking], unless: "has(granted_spells, 'words-of-the-unspeaking')"}]}

  - id: human-cleric
    name: Human
    kind: class
    text: One wizard spell counts as a cleric spell for you.
    picks:
      - {id: wizard-spell, from: game.spellbook, when: "lookup(wizard_spells, option) > 0 or has(['unseen-servant', 'prestidigitation'], option)"}

  - id: deity
    name: Deity
    kind: class
    text: Name your god, and pick their domain and the petition that your faith favours.
    grants: [divine-guidance]
    picks: [{id: domain, from: game.domain}, {id: petition, from: game.petition}]

  - id: divine-guidance
    name: Divine Guidance
    kind: class
    text: Make your faith's petition, and the GM grants knowledge or a boon of your god's domain.
    requires: [{when: "false", to: take, why: That comes with Deity.}]

  - id: turn-undead
    name: Turn Undead
    kind: class
    text: Raise your holy symbol and pray. Aggression breaks the effect, and clever undead may strike from afar.
    roll: {stats: [wis]}
    outcomes:
      strong: {text: "No undead comes within reach while you pray. The mindless flee, and the rest are dazed a moment."}
      weak: {text: No undead comes within reach while you pray.}

  - id: chosen-one
    name: Chosen One
    kind: class
    text: One spell is granted as if a level lower.
    requires: [&level-2 {when: level >= 2, to: take, why: That needs level 2.}]
    picks: [{id: chosen-one, from: game.spellbook, when: "lookup(cleric_spells, option) > 0 or option == wizard_spell and lookup(wizard_spells, option) > 0"}]

  - id: invigorate
    name: Invigorate
    kind: class
    text: Those whom you heal take +2 damage forward.
    requires: [*level-2]
    triggers: [{event: gave-healing, effects: [{do: modifier, to: target, applies: damage, value: 2}]}]

  - id: the-scales-of-life-and-death
    name: The Scales of Life and Death
    kind: class
    text: A Last Breath taken in your presence has +1, by the situation of this name.
    requires: [*level-2]

  - id: serenity
    name: Serenity
    kind: class
    text: Ignore the first -1 from ongoing spells.
    requires: [*level-2]
    passives: [{gives: roll, move: cast-a-spell, value: "min(1, upkeep)"}]

  - id: first-aid
    name: First Aid
    kind: class
    text: Your rotes include Cure Light Wounds.
    requires: [*level-2]
    amend:
      - move: commune
        outcome: {effects: [{do: change, path: granted_spells, add: [cure-light-wounds], unless: "has(granted_spells, 'cure-light-wounds')"}]}

  - id: divine-intervention
    name: Divine Intervention
    kind: class
    text: Communing sets your divine hold to 1. Spend it to cancel the damage that you or the target are about to take.
    requires: [*level-2]
    amend: [{move: commune, outcome: {effects: [{do: change, path: divine_hold, to: 1}]}}]
    costs: &spend [{do: change, path: divine_hold, by: -1}]
    outcome: &intervention
      text: Your god steps in.
      effects:
        - {do: modifier, to: target, applies: harm, percent: 0, until: scene, when: target.is_character}
        - {do: modifier, applies: harm, percent: 0, until: scene, when: not target.is_character and not target.is_npc}

  - id: penitent
    name: Penitent
    kind: class
    text: As you take damage, take 1d4 more past armor, for +1 forward to Cast a Spell.
    requires: [*level-2]
    outcome:
      text: You welcome the pain.
      effects: [&pain {do: harm, amount: 1d4}, &zeal {do: modifier, value: 1, move: cast-a-spell}]

  - id: empower
    name: Empower
    kind: class
    manual: &beyond Only damage and healing to one target are changed; the table applies any other effect or target.
    text: On a 10+ to Cast a Spell, you may pay a 7-9 price to double its effects or its targets.
    requires: [*level-2]
    amend:
      - move: cast-a-spell
        outcomes: &empowering {strong: {effects: [{do: choose, list: empower}]}}
        options:
          - &plain {id: plain, list: empower, text: Cast it as it is.}
          - {id: doubled, list: empower, text: Double its effects., damage: {percent: 200}, effects: &price [{do: choose, list: price}]}
          - {id: more-targets, list: empower, text: Double its targets., effects: *price}

  - id: orison-for-guidance
    name: Orison for Guidance
    kind: class
    text: Give up something of worth and pray, and your god says what they want of you. Make this move once you have done it.
    requires: [*level-2]
    outcome: {text: Mark XP., effects: [{do: xp}]}

  - id: divine-protection
    name: Divine Protection
    kind: class
    text: With no armor or shield, you have 2 armor.
    requires: [*level-2]
    passives: [{gives: armour, value: 2, when: worn_armour == 0}]

  - id: devoted-healer
    name: Devoted Healer
    kind: class
    text: Add your level when you heal another.
    requires: [*level-2]
    triggers:
      - {event: gave-healing, effects: [{do: heal, to: target, amount: "max(cleric_level, level + 1 - max(1, healer_since))"}]}
      - {event: leveled, when: "class != 'cleric' and healer_since == 0", effects: [{do: change, path: healer_since, to: level}]}

  - id: anointed
    name: Anointed
    kind: class
    text: A second spell is granted as if a level lower.
    requires:
      - &level-6 {when: level >= 6, to: take, why: That needs level 6.}
      - {when: "has(moves, 'chosen-one')", to: take, why: That needs Chosen One.}
    picks:
      - id: anointed
        from: game.spellbook
        when: option != chosen_one and (lookup(cleric_spells, option) > 0 or option == wizard_spell and lookup(wizard_spells, option) > 0)

  - id: apotheosis
    name: Apotheosis
    kind: class
    text: After your next prayer, you bear for ever one bodily feature of your god's, as you choose.
    requires: [*level-6]

  - id: reaper
    name: Reaper
    kind: class
    text: After a fight, tend the dead and offer the victory to your god, for +1 forward.
    requires: [*level-6]
    outcome: {text: Take +1 forward., effects: [{do: modifier, value: 1}]}

  - id: providence
    name: Providence
    kind: class
    text: Ignore the -1 of two ongoing spells.
    replace: serenity
    requires: [*level-6]
    passives: [{gives: roll, move: cast-a-spell, value: "min(2, upkeep)"}]

  - id: greater-first-aid
    name: Greater First Aid
    kind: class
    text: Your rotes include Cure Moderate Wounds.
    requires:
      - *level-6
      - {when: "has(moves, 'first-aid')", to: take, why: That needs First Aid.}
    amend:
      - move: commune
        outcome: {effects: [{do: change, path: granted_spells, add: [cure-moderate-wounds], unless: "has(granted_spells, 'cure-moderate-wounds')"}]}

  - id: divine-invincibility
    name: Divine Invincibility
    kind: class
    text: Communing sets your divine hold to 2. Spend 1 to cancel the damage that you or the target are about to take.
    replace: divine-intervention
    requires: [*level-6]
    amend: [{move: commune, outcome: {effects: [{do: change, path: divine_hold, to: 2}]}}]
    costs: *spend
    outcome: *intervention

  - id: martyr
    name: Martyr
    kind: class
    text: As you take damage, take 1d4 more past armor. Your next spell has +1, and adds your level to its damage or healing.
    replace: penitent
    requires: [*level-6]
    outcome: {text: You welcome the pain., effects: [*pain, *zeal, {do: mark, id: martyr, until: session}]}
    passives: [{gives: damage, move: cast-a-spell, value: cleric_level, when: "has(marks, 'martyr')"}]
    amend:
      - move: cast-a-spell
        when: has(marks, 'martyr')
        # Each healing spell adds the level itself, before this.
        outcomes: {strong: &spent {afterwards: [{do: change, path: marks, remove: [martyr]}]}, weak: *spent, miss: *spent}

  - id: divine-armor
    name: Divine Armor
    kind: class
    text: With no armor or shield, you have 3 armor.
    replace: divine-protection
    requires: [*level-6]
    passives: [{gives: armour, value: 3, when: worn_armour == 0}]

  - id: greater-empower
    name: Greater Empower
    kind: class
    manual: *beyond
    text: On a 10+ to Cast a Spell, you may double its effects or its targets. Below 12, that has a 7-9 price.
    replace: empower
    requires: [*level-6]
    amend:
      - move: cast-a-spell
        outcomes: *empowering
        options:
          - *plain
          - {id: doubled, list: empower, text: Double its effects., damage: {percent: 200}, effects: &below-12 [{do: choose, list: price, when: roll.total < 12}]}
          - {id: more-targets, list: empower, text: Double its targets., effects: *below-12}
