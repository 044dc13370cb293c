# Each spell's level. Rotes are 0. Light, which is a rote too, is with the wizard's.
tables:
  cleric-spells: {sanctify: 0, guidance: 0, bless: 1, cure-light-wounds: 1, detect-alignment: 1, cause-fear: 1, magic-weapon: 1,
    sanctuary: 1, speak-with-dead: 1, animate-dead: 3, cure-moderate-wounds: 3, darkness: 3, resurrection: 3,
    hold-person: 3, revelation: 5, cure-critical-wounds: 5, divination: 5, contagion: 5,
    words-of-the-unspeaking: 5, true-seeing: 5, trap-soul: 5, word-of-recall: 7, heal: 7, harm: 7, sever: 7,
    mark-of-death: 7, control-weather: 7, storm-of-vengeance: 9, repair: 9, divine-presence: 9, consume-unlife: 9,
    plague: 9}
  upkeep: {bless: 1, cause-fear: 1, magic-weapon: 1, animate-dead: 1, darkness: 1, contagion: 1, true-seeing: 1,
    sever: 1, divine-presence: 1, plague: 1}

attributes:
  # The caster's class, so that ending one Bless leaves another caster's alone.
  - {id: blessed-by, name: Blessed by, type: set, optional: true, resets: scene,
    options: [bard, cleric, druid, fighter, paladin, ranger, thief, wizard]}

moves:
  - id: sanctify
    name: Sanctify
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'sanctify') or has(granted_spells, 'sanctify')
    text: Rote. Food or water in your hands is made holy or unholy, and unspoiled.

  - id: guidance
    name: Guidance
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'guidance') or has(granted_spells, 'guidance')
    text: Rote. Your god's symbol appears, points the way that they wish, and is gone.

  - id: bless
    name: Bless
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'bless') or has(granted_spells, 'bless')
    text: Level 1, ongoing, -1 to cast while it lasts. One combatant has +1 ongoing while the battle lasts and they stand and fight.
    outcome:
      effects:
        - {do: change, path: ongoing, add: [bless]}
        - {do: change, path: target.blessed_by, add: class, when: target.is_character}

  - id: blessed
    name: Blessed
    kind: class
    granted: count(blessed_by) > 0
    text: Bless gives you +1 ongoing.
    passives: [{gives: roll, value: 1}]

  - id: cure-light-wounds
    name: Cure Light Wounds
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'cure-light-wounds') or has(granted_spells, 'cure-light-wounds')
    text: Level 1. A touched ally heals 1d8.
    outcome:
      afterwards: [{do: heal, to: target, amount: "if(has(chosen, 'maximized'), 8, 1d8) * if(has(chosen, 'doubled'), 2, 1) + if(has(marks, 'martyr'), cleric_level, 0)"}]

  - id: detect-alignment
    name: Detect Alignment
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'detect-alignment') or has(granted_spells, 'detect-alignment')
    text: Level 1. Name good, evil, lawful or chaotic, and the GM says what here is so.

  - id: cause-fear
    name: Cause Fear
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'cause-fear') or has(granted_spells, 'cause-fear')
    text: Level 1, ongoing, -1 to cast while it lasts. A target in sight, with at least an animal's mind, dreads a nearby thing that you pick, and reacts in its own way.
    outcome: {effects: [{do: change, path: ongoing, add: [cause-fear]}]}

  - id: magic-weapon
    name: Magic Weapon
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'magic-weapon') or has(granted_spells, 'magic-weapon')
    text: Level 1, ongoing, -1 to cast while it lasts. The weapon that you hold deals +1d4 damage.
    outcome: {effects: [{do: change, path: ongoing, add: [magic-weapon]}]}

  - id: sanctuary
    name: Sanctuary
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'sanctuary') or has(granted_spells, 'sanctuary')
    text: Level 1. Pace out holy ground. While in it you know of any malice there, and anyone healed there heals +1d4.
    outcome: {effects: [{do: mark, id: sanctuary, until: scene}]}

  - id: sanctuary-healing
    name: Sanctuary Healing
    deed: ease {someone} on holy ground
    kind: class
    granted: has(marks, 'sanctuary')
    text: The target has just been healed on your holy ground, and heals 1d4 more.
    roll: {dice: 1d4, modifiers: false, bands: [{id: strong}]}
    outcomes: {strong: {text: The ground lends its grace.}}
    # What a trigger heals does not earn a healer's bonuses a second time.
    triggers: [{event: rolled, when: "roll.move == 'sanctuary-healing'", effects: [{do: heal, to: target, amount: roll.total}]}]

  - id: speak-with-dead
    name: Speak With Dead
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'speak-with-dead') or has(granted_spells, 'speak-with-dead')
    text: Level 1. A corpse answers three questions, from what it learned in life and since.

  - id: animate-dead
    name: Animate Dead
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'animate-dead') or has(granted_spells, 'animate-dead')
    text: "Level 3, ongoing, -1 to cast while it lasts. A fresh corpse obeys you until destroyed or released, with basic moves, +1 in all stats and 1 HP. Pick 1d4 traits: +2 in a stat, +2 HP for each of your levels, wit for hard tasks, a living look for a day or two."
    manual: The GM adds the creature as an NPC with the traits picked, and the table rolls for it.
    outcome: {effects: [{do: change, path: ongoing, add: [animate-dead]}]}

  - id: cure-moderate-wounds
    name: Cure Moderate Wounds
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'cure-moderate-wounds') or has(granted_spells, 'cure-moderate-wounds')
    text: Level 3. A touched ally heals 2d8.
    outcome:
      afterwards: [{do: heal, to: target, amount: "if(has(chosen, 'maximized'), 16, 2d8) * if(has(chosen, 'doubled'), 2, 1) + if(has(marks, 'martyr'), cleric_level, 0)"}]

  - id: darkness
    name: Darkness
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'darkness') or has(granted_spells, 'darkness')
    text: Level 3, ongoing, -1 to cast while it lasts. Unnatural dark fills a place in sight.
    outcome: {effects: [{do: change, path: ongoing, add: [darkness]}]}

  - id: resurrection
    name: Resurrection
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'resurrection') or has(granted_spells, 'resurrection')
    text: "Level 3. Raise one whose soul still lingers. The GM asks, before or after, for one or more of these: a long time, someone's help, much money, a sacrifice."
    manual: It waits on the GM's conditions, and the GM then corrects the sheet.

  - id: hold-person
    name: Hold Person
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'hold-person') or has(granted_spells, 'hold-person')
    text: Level 3. A person in sight can only speak, until you cast again or leave, or they take damage.

  - id: revelation
    name: Revelation
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'revelation') or has(granted_spells, 'revelation')
    text: Level 5. The GM makes your situation clear, and you have +1 forward to act on it.
    outcome: {effects: [{do: modifier, value: 1, situation: acting-on-answers}]}

  - id: cure-critical-wounds
    name: Cure Critical Wounds
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'cure-critical-wounds') or has(granted_spells, 'cure-critical-wounds')
    text: Level 5. A touched ally heals 3d8.
    outcome:
      afterwards: [{do: heal, to: target, amount: "if(has(chosen, 'maximized'), 24, 3d8) * if(has(chosen, 'doubled'), 2, 1) + if(has(marks, 'martyr'), cleric_level, 0)"}]

  - id: divination
    name: Divination
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'divination') or has(granted_spells, 'divination')
    text: Level 5. See a person, place or thing that you name, as if you were there.

  - id: contagion
    name: Contagion
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'contagion') or has(granted_spells, 'contagion')
    text: Level 5, ongoing, -1 to cast while it lasts. A creature in sight has a disease that you pick.
    outcome: {effects: [{do: change, path: ongoing, add: [contagion]}]}

  - id: words-of-the-unspeaking
    name: Words of the Unspeaking
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'words-of-the-unspeaking') or has(granted_spells, 'words-of-the-unspeaking')
    text: Level 5. A lifeless thing that you touch answers three questions as well as it can.

  - id: true-seeing
    name: True Seeing
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'true-seeing') or has(granted_spells, 'true-seeing')
    text: Level 5, ongoing, -1 to cast while it lasts. The GM describes what is before you, with no illusion, lie or hiding.
    outcome: {effects: [{do: change, path: ongoing, add: [true-seeing]}]}

  - id: trap-soul
    name: Trap Soul
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'trap-soul') or has(granted_spells, 'trap-soul')
    text: Level 5. Bind a dying creature's soul in a gem. It is aware, and all moves against it have +1. Once freed it cannot be caught again.
    outcome: {effects: [{do: modifier, to: party, lasts: ongoing, value: 1, situation: against-trapped-soul, stacks: false}]}

  - id: word-of-recall
    name: Word of Recall
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'word-of-recall') or has(granted_spells, 'word-of-recall')
    text: Level 7. Pick a word. When you next say it, you and the allies who touch you now return to this spot. A new casting replaces it.

  - id: heal
    name: Heal
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'heal') or has(granted_spells, 'heal')
    text: Level 7. A touched ally heals up to your maximum HP.
    outcome:
      afterwards: [{do: heal, to: target, amount: "max_health * if(has(chosen, 'doubled'), 2, 1) + if(has(marks, 'martyr'), cleric_level, 0)"}]

  - id: harm
    name: Harm
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'harm') or has(granted_spells, 'harm')
    text: Level 7. A touched foe takes 2d8 damage and you take 1d6, both ignoring armor.
    outcome:
      effects:
        - {do: damage, amount: 2d8, ignores_armour: true, unless: "has(chosen, 'maximized')"}
        - {do: damage, amount: 16, ignores_armour: true, when: "has(chosen, 'maximized')"}
        - {do: harm, amount: 1d6}

  - id: sever
    name: Sever
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'sever') or has(granted_spells, 'sever')
    text: Level 7, ongoing, -1 to cast while it lasts. One limb comes off the target, with pain but no damage.
    outcome: {effects: [{do: change, path: ongoing, add: [sever]}]}

  - id: mark-of-death
    name: Mark of Death
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'mark-of-death') or has(granted_spells, 'mark-of-death')
    text: Level 7. Write lasting runes that kill a creature whose true name you know, if it reads them.

  - id: control-weather
    name: Control Weather
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'control-weather') or has(granted_spells, 'control-weather')
    text: Level 7. Within about a day the weather turns as you ask, for some days.

  - id: storm-of-vengeance
    name: Storm of Vengeance
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'storm-of-vengeance') or has(granted_spells, 'storm-of-vengeance')
    text: Level 9. Any unnatural weather that you ask for comes.

  - id: repair
    name: Repair
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'repair') or has(granted_spells, 'repair')
    text: Level 9. Undo all that one past event did to the target, be it damage, poison, disease or magic.
    inputs:
      - {id: damage, text: The damage that the event did., default: 0}
      - {id: debilities, type: set, from: game.debilities, max: 6, text: The debilities that it left.}
    outcome:
      effects:
        - {do: heal, to: target, amount: input.damage, when: input.damage > 0}
        - {do: change, path: target.debilities, remove: input.debilities, when: count(input.debilities) > 0}

  - id: divine-presence
    name: Divine Presence
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'divine-presence') or has(granted_spells, 'divine-presence')
    text: Level 9, ongoing, -1 to cast while it lasts. All must have your spoken leave to come near. Those without it take +1d10 whenever they take damage there.
    outcome: {effects: [{do: change, path: ongoing, add: [divine-presence]}]}

  - id: divine-presence-damage
    name: Divine Presence Damage
    kind: class
    granted: has(ongoing, 'divine-presence')
    text: The target, here without your leave, has just taken damage, and takes 1d10 more.
    outcome: {text: Your god's anger falls., effects: [{do: harm, to: target, amount: 1d10}]}

  - id: consume-unlife
    name: Consume Unlife
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'consume-unlife') or has(granted_spells, 'consume-unlife')
    text: Level 9. Destroy a mindless undead by touch. The HP that it had left heal you, or the next ally whom you touch.
    outcome: {effects: [{do: choose}]}
    options:
      - id: drain
        text: Heal yourself, or the ally whom you name.
        effects: [{do: heal, to: ally, amount: "target.health + if(has(marks, 'martyr'), cleric_level, 0)"}, {do: harm, to: target, amount: target.health}]

  - id: plague
    name: Plague
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'plague') or has(granted_spells, 'plague')
    text: Level 9, ongoing, -1 to cast while it lasts. A settlement that you name suffers a plague that suits your god.
    outcome: {effects: [{do: change, path: ongoing, add: [plague]}]}
