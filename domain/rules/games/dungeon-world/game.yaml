id: dungeon-world
version: 1
name: Dungeon World
text: Adventurers go into dark places for gold and glory.
source:
  title: Dungeon World
  author: Sage LaTorra and Adam Koebel
  note: >-
    Adapted under the Creative Commons Attribution 3.0 Unported licence (CC BY 3.0,
    https://creativecommons.org/licenses/by/3.0/). The mechanics, names and numbers are the book's,
    and the wording is Scribe's. The book includes material from the System Reference Document 5.1
    by Wizards of the Coast LLC, under CC BY 4.0.

terms: {barter: coin, health: HP, harm: damage, armour: armor}
advantage_dice: false

tables:
  modifier: {1: -3, 4: -2, 6: -1, 9: 0, 13: 1, 16: 2, 18: 3}
  base-load: {bard: 9, cleric: 10, druid: 6, fighter: 12, paladin: 12, ranger: 11, thief: 9, wizard: 7}

stats:
  - {id: str, name: STR, derived: "lookup(modifier, strength) - if(has(debilities, 'weak'), 1, 0)"}
  - {id: dex, name: DEX, derived: "lookup(modifier, dexterity) - if(has(debilities, 'shaky'), 1, 0)"}
  - {id: con, name: CON, derived: "lookup(modifier, constitution) - if(has(debilities, 'sick'), 1, 0)"}
  - {id: int, name: INT, derived: "lookup(modifier, intelligence) - if(has(debilities, 'stunned'), 1, 0)"}
  - {id: wis, name: WIS, derived: "lookup(modifier, wisdom) - if(has(debilities, 'confused'), 1, 0)"}
  - {id: cha, name: CHA, derived: "lookup(modifier, charisma) - if(has(debilities, 'scarred'), 1, 0)"}

debilities:
  - {id: weak, name: Weak}
  - {id: shaky, name: Shaky}
  - {id: sick, name: Sick}
  - {id: stunned, name: Stunned}
  - {id: confused, name: Confused}
  - {id: scarred, name: Scarred}

attributes:
  - {id: strength, name: Strength, min: 1, max: 18}
  - {id: dexterity, name: Dexterity, min: 1, max: 18}
  - {id: constitution, name: Constitution, min: 1, max: 18}
  - {id: intelligence, name: Intelligence, min: 1, max: 18}
  - {id: wisdom, name: Wisdom, min: 1, max: 18}
  - {id: charisma, name: Charisma, min: 1, max: 18}
  - {id: race, name: Race, type: one-of, options: [dwarf, elf, halfling, human], start: human}
  - {id: alignment, name: Alignment, type: one-of, options: [good, lawful, neutral, chaotic, evil]}
  - id: load
    name: Load
    derived: lookup(base_load, class) + stats.str + if(has(ongoing, 'unseen-servant'), 3, 0)
  - id: weight
    name: Weight carried
    text: Gear, and 1 for each full 100 coins.
    derived: >-
      sum(gear.weight) + barter / 100
      + if(has(gear, 'signature-weapon'), sum(lookup(enhancement_weight, enhancements)), 0)
  - {id: preparation, name: Preparation, min: 0, optional: true}
  - {id: kept-hp, name: Base HP of the first class, min: 0, optional: true, edited_by: gm}
  - {id: has-apprentice, name: Has an apprentice, type: flag, optional: true, edited_by: gm, text: A master gains no XP.}

creation:
  assigns: &abilities [strength, dexterity, constitution, intelligence, wisdom, charisma]
  arrays: [[16, 15, 13, 12, 9, 8]]

health:
  max: if(kept_hp > 0, kept_hp, class_health) + constitution

bonds: {max_bonus: 100, xp: 1}

questions:
  - {id: alignment, personal: true, text: "Did you live up to your alignment?"}
  - {id: learned, text: "Do we know something of weight about the world that we did not before?"}
  - {id: overcame, text: "Has a foe of note fallen to us?"}
  - {id: looted, text: "Did we carry off a treasure worth remembering?"}

situations:
  - {id: acting-on-answers, text: You act on what a move told you.}
  - {id: against-them, text: You act against the one whom your forward is about.}
  - {id: same-foe, text: You attack the foe whom your extra damage is meant for.}

levels:
  base_cost: 7
  cost_per_level: 1
  requires:
    - when: scene.downtime or has(marks, 'rested')
      code: no-downtime
      why: Levelling up needs a scene with downtime, or a rest in this one.

triggers:
  - event: changed
    name: A master gains no XP
    path: xp
    when: has_apprentice and change.by > 0
    effects: [{do: change, path: xp, by: -change.by}]

advancements:
  - id: advanced-move
    name: An advanced move and +1 to an ability
    gives: class-move
    requires: [{when: level <= 10, why: Level 10 is the last to give a move.}]
    picks:
      - id: ability
        text: The score to raise by 1.
        from: *abilities
        when: attributes[option] < 18
        effects: [{do: change, path: "attributes[option]", by: 1}]
      - id: spell
        text: A new spell for your spellbook.
        count: if(wizard_level > 0, 1, 0)
        from: game.spellbook
        when: >-
          lookup(wizard_spells, option) > 0 and lookup(wizard_spells, option) <= wizard_level + 1
          and not has(spellbook, option) and not (option == 'detect-magic' and has(moves, 'elf-wizard'))
        effects: [{do: change, path: spellbook, add: option}]
  - id: retire
    name: Retire to safety
    gives: retirement
    requires: &beyond-ten [{when: level > 10, why: That comes after level 10.}]
  - id: apprentice
    name: Take on an apprentice
    slots: 1
    requires: *beyond-ten
    effects: [{do: change, path: has_apprentice, to: true}]
  - id: new-class
    name: Change to a new class
    gives: new-class
    requires: *beyond-ten
    effects: [{do: change, path: kept_hp, to: class_health, when: kept_hp == 0}]
