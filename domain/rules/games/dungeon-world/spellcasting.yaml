# A spell is a move that is on the sheet while it is prepared or granted, and is made via Cast a Spell.
attributes:
  - id: spellbook
    name: Spellbook
    text: Beside the cantrips.
    type: set
    optional: true
    options: &spells [
      light, unseen-servant, prestidigitation, contact-spirits, detect-magic, telepathy, charm-person, invisibility,
      magic-missile, alarm, dispel-magic, visions-through-time, fireball, mimic, mirror-image, sleep, cage,
      contact-other-plane, polymorph, summon-monster, dominate, true-seeing-wizard, shadow-walk, contingency,
      cloudkill, antipathy, alert, soul-gem, shelter, perfect-summons, sanctify, guidance, bless, cure-light-wounds,
      detect-alignment, cause-fear, magic-weapon, sanctuary, speak-with-dead, animate-dead, cure-moderate-wounds,
      darkness, resurrection, hold-person, revelation, cure-critical-wounds, divination, contagion,
      words-of-the-unspeaking, true-seeing, trap-soul, word-of-recall, heal, harm, sever, mark-of-death,
      control-weather, storm-of-vengeance, repair, divine-presence, consume-unlife, plague]
  - {id: prepared, name: Prepared spells, type: set, optional: true, options: *spells}
  - {id: granted-spells, name: Granted spells, type: set, optional: true, options: *spells}
  - {id: prepared-again, name: Spells prepared twice, type: set, optional: true, options: *spells}
  - {id: granted-again, name: Spells granted twice, type: set, optional: true, options: *spells}
  - {id: ongoing, name: Ongoing spells, type: set, optional: true, options: *spells}
  - {id: upkeep, name: Ongoing spells' penalty, optional: true, derived: "sum(lookup(upkeep, ongoing))"}
  - {id: casting-penalty, name: Casting penalty, min: 0, optional: true}
  - {id: wizard-spell, name: Wizard spell that counts as a cleric's, type: one-of, optional: true, options: *spells}
  - {id: chosen-one, name: Chosen One's spell, type: one-of, optional: true, options: *spells}
  - {id: anointed, name: Anointed's spell, type: one-of, optional: true, options: *spells}
  - {id: prodigy, name: Prodigy's spell, type: one-of, optional: true, options: *spells}
  - {id: master, name: Master's spell, type: one-of, optional: true, options: *spells}
  - {id: cleric-since, name: Casts as a cleric since level, min: 0, optional: true, edited_by: gm}
  - {id: wizard-since, name: Casts as a wizard since level, min: 0, optional: true, edited_by: gm}
  - id: cleric-level
    name: Cleric level
    optional: true
    derived: if(class == 'cleric', level, if(cleric_since > 0, level - cleric_since + 1, 0))
  - id: wizard-level
    name: Wizard level
    optional: true
    derived: if(class == 'wizard', level, if(wizard_since > 0, level - wizard_since + 1, 0))

items:
  - {id: spellbook, name: Spellbook, weight: 1}

situations:
  - {id: against-trapped-soul, text: You act against a soul that is held in a gem.}

moves:
  - id: spellbook
    name: Spellbook
    kind: class
    text: Your book has the cantrips and three spells of level 1. Each new level adds one of your level or lower.
    grants: [prepare-spells, cast-a-spell]
    picks:
      - id: spellbook
        count: 3
        from: game.spellbook
        when: lookup(wizard_spells, option) == 1
        effects: [{do: change, path: gear, add: [spellbook], unless: "has(gear, 'spellbook')"}]
    triggers:
      - {event: leveled, when: "class != 'wizard' and wizard_since == 0", effects: [{do: change, path: wizard_since, to: level}]}

  - id: prepare-spells
    name: Prepare Spells
    kind: class
    text: Study your book for an hour. You swap your spells for the cantrips and others whose levels total at most your level + 1.
    inputs:
      - {id: spells, type: set, from: spellbook, max: 100}
      - {id: again, type: set, from: spellbook, max: 100, text: &again "Those of them to have twice, at twice the cost."}
    requires:
      - {when: "false", to: take, why: That comes with Spellbook.}
      - when: >-
          sum(lookup(wizard_spells, input.spells)) + sum(lookup(cleric_spells, input.spells))
          - if(has(input.spells, prodigy), 1, 0) - if(has(input.spells, master), 1, 0)
          + sum(lookup(wizard_spells, input.again)) + sum(lookup(cleric_spells, input.again))
          - if(has(input.again, prodigy), 1, 0) - if(has(input.again, master), 1, 0)
          <= wizard_level + if(has(moves, 'elf-wizard') and has(input.spells, 'detect-magic'), 2, 1)
        code: too-many-spells
        why: Those spells' levels add up to more than your level + 1.
    outcome:
      text: Your spells are ready.
      effects:
        - {do: change, path: prepared, to: input.spells}
        - {do: change, path: prepared_again, to: input.again}
        - {do: change, path: prepared, add: [light, unseen-servant, prestidigitation]}
        - {do: change, path: casting_penalty, to: 0}

  - id: commune
    name: Commune
    kind: class
    text: Pray for an hour. You swap your spells for the rotes and others, none above your level, whose levels total at most your level + 1.
    grants: [cast-a-spell]
    inputs:
      - &granted
        id: spells
        type: set
        from: game.spellbook
        max: 100
        when: >-
          (lookup(cleric_spells, option) > 0 or option == wizard_spell)
          and lookup(cleric_spells, option) + lookup(wizard_spells, option)
          - if(option == chosen_one or option == anointed, 1, 0) <= cleric_level
          and not (option == 'cure-light-wounds' and has(moves, 'first-aid'))
          and not (option == 'cure-moderate-wounds' and has(moves, 'greater-first-aid'))
      - {<<: *granted, id: again, text: *again}
    requires:
      - when: >-
          sum(lookup(cleric_spells, input.spells)) + sum(lookup(wizard_spells, input.spells))
          - if(has(input.spells, chosen_one), 1, 0) - if(has(input.spells, anointed), 1, 0)
          + sum(lookup(cleric_spells, input.again)) + sum(lookup(wizard_spells, input.again))
          - if(has(input.again, chosen_one), 1, 0) - if(has(input.again, anointed), 1, 0) <= cleric_level + 1
        code: too-many-spells
        why: Those spells' levels add up to more than your level + 1.
    outcome:
      text: Your spells are granted.
      effects:
        - {do: change, path: granted_spells, to: input.spells}
        - {do: change, path: granted_again, to: input.again}
        - {do: change, path: granted_spells, add: [light, sanctify, guidance]}
        - {do: change, path: casting_penalty, to: 0}
    amend:
      - move: cast-a-spell
        stats: [wis]
        instead: true
        when: has(granted_spells, roll.move) or wizard_level == 0
    triggers:
      - {event: leveled, when: "class != 'cleric' and cleric_since == 0", effects: [{do: change, path: cleric_since, to: level}]}

  - id: cast-a-spell
    name: Cast a Spell
    deed: cast a spell
    kind: class
    text: Make a prepared spell's own move to cast it, with INT, or WIS if a god granted it. This is that roll alone, for a spell of your table's own.
    requires:
      - {when: "false", to: take, why: That comes with Commune or Spellbook.}
      - unless: has(ongoing, 'invisibility') or has(ongoing, 'dominate') or has(ongoing, 'mimic')
        to: make
        code: cannot-cast
        why: You cannot cast while Invisibility, Dominate or Mimic lasts.
    costs: [{do: change, path: ongoing, remove: [cage], when: "has(ongoing, 'cage')"}]
    roll: {stats: [int], add: -upkeep - casting_penalty}
    outcomes:
      strong: {text: "The spell works, and you keep it."}
      weak: {text: "The spell works, at a price.", effects: [{do: choose, list: price}]}
    options:
      - {id: attention, list: price, text: "You are noticed or put in a spot, as the GM says."}
      - id: penalty
        list: price
        text: Take -1 ongoing to cast until you next prepare or commune.
        effects: [{do: change, path: casting_penalty, by: 1}]
      - id: forget
        list: price
        text: Lose the spell until you next prepare or commune.
        effects:
          - {do: change, path: granted_spells, remove: roll.move, when: "roll.stat == 'wis' and has(granted_spells, roll.move) and not has(granted_again, roll.move)"}
          - {do: change, path: granted_again, remove: roll.move, when: "roll.stat == 'wis' and has(granted_again, roll.move)"}
          - {do: change, path: prepared, remove: roll.move, when: "roll.stat == 'int' and has(prepared, roll.move) and not has(prepared_again, roll.move)"}
          - {do: change, path: prepared_again, remove: roll.move, when: "roll.stat == 'int' and has(prepared_again, roll.move)"}
    # An ongoing spell may have been forgotten, so what it does while it lasts stands here.
    passives:
      - {gives: damage, value: 1d4, when: "has(ongoing, 'magic-weapon') and count(weapon.tags) > 0"}
    triggers:
      - event: changed
        name: Dominate
        path: hold.dominate
        when: change.after == 0 and has(ongoing, 'dominate')
        effects: [{do: change, path: ongoing, remove: [dominate]}]
      - event: changed
        name: Dominate
        path: ongoing
        when: hold.dominate > 0 and not has(ongoing, 'dominate')
        effects: [{do: change, path: hold.dominate, to: 0}]
      - event: changed
        name: Bless
        path: ongoing
        when: has(change.before, 'bless') and not has(change.after, 'bless')
        effects: [{do: change, path: party.blessed_by, remove: class}]
      - {event: scene-started, name: Bless, when: "has(ongoing, 'bless')", effects: [{do: change, path: ongoing, remove: [bless]}]}
      - {event: harmed, name: Mimic, when: "has(ongoing, 'mimic')", effects: [{do: change, path: ongoing, remove: [mimic]}]}

  - id: end-a-spell
    name: End a Spell
    kind: class
    granted: count(ongoing) > 0
    text: Dismiss an ongoing spell, or note that it has ended.
    inputs: [{id: spell, type: one-of, from: ongoing}]
    outcome: {text: The spell ends., effects: [{do: change, path: ongoing, remove: input.spell}]}
