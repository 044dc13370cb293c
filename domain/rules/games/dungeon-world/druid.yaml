classes:
  - id: druid
    name: Druid
    text: >-
      A child of the old wild places. Start with a bond or more: one who seems like prey, one whom the spirits
      say danger follows, one you showed a secret rite, one bound to you by blood.
    health: 6
    damage: d6
    fixed_moves: [born-of-the-soil, by-nature-sustained, spirit-tongue, shapeshifter, studied-essence]
    moves: [hunters-brother, red-of-tooth-and-claw, communion-of-whispers, barkskin, eyes-of-the-tiger, shed,
      thing-talker, formcrafter, elemental-mastery, balance, embracing-no-form, doppelgangers-dance,
      blood-and-thunder, the-druid-sleep, world-talker, stalkers-sister, formshaper, chimera, weather-weaver]
    gear: [token-of-the-land]
    picks:
      - id: race
        from: [{id: elf, moves: [elf-druid]}, {id: halfling, moves: [halfling-druid]}, {id: human, moves: [human-druid]}]
      - id: alignment
        from:
          - {id: chaotic, text: Tear down an emblem of civilization.}
          - {id: good, text: Foster the growth of someone or something.}
          - {id: neutral, text: Put an end to an unnatural threat.}
      - {id: defenses, from: [hide-armor, wooden-shield]}
      - {id: armament, from: [shillelagh, staff, {id: spear, gear: [druids-spear]}]}
      - id: extra
        from: [adventuring-gear, poultices-and-herbs, halfling-pipeleaf, {id: antitoxins, gear: [antitoxin, antitoxin, antitoxin]}]

items:
  - {id: token-of-the-land, name: Token of the Land}
  - {id: hide-armor, name: Hide Armor, weight: 1, armour: 1, tags: [worn]}
  - {id: wooden-shield, name: Wooden Shield, weight: 1, armour_bonus: 1}
  - {id: druids-spear, name: Druid's Spear, weight: 1, tags: [close, thrown, near]}

attributes:
  - id: land
    name: Land
    type: set
    optional: true
    options: [great-forests, whispering-plains, vast-desert, stinking-mire, river-delta, depths-of-the-earth,
      sapphire-islands, open-sea, towering-mountains, frozen-north, blasted-wasteland]
  - {id: tell, name: Tell, type: text, optional: true}
  - {id: essences, name: Essences studied, type: text, optional: true, display: long-text}
  - {id: balance, name: Balance, min: 0, optional: true}
  - {id: form-strength, name: The form's strong stat, type: one-of, optional: true, options: &stats [str, dex, con, int, wis, cha]}
  - {id: form-weakness, name: The form's weak stat, type: one-of, optional: true, options: *stats}
  - {id: form-shape, name: The form's gift, type: one-of, optional: true, options: [armor, damage]}
  - {id: tell-hidden, name: Tell hidden, type: flag, optional: true}

situations:
  - {id: harmless-form, text: Your present shape is no fighter.}
  - {id: off-the-ground, text: Your feet are off the ground.}

moves:
  - id: elf-druid
    name: Elf
    kind: class
    text: The Great Forests are your land, beside any other.

  - id: halfling-druid
    name: Halfling
    kind: class
    text: Your Make Camp heals the whole party of a further 1d6.
    amend: [{move: make-camp, outcome: {effects: [{do: heal, to: party, amount: 1d6}]}}]

  - id: human-druid
    name: Human
    kind: class
    text: You can also take the shape of any farm or household animal.

  - id: born-of-the-soil
    name: Born of the Soil
    kind: class
    text: Pick the land whose animals you can become, and a tell that marks you in every shape.
    grants: [spirit-tongue, shapeshifter, studied-essence]
    picks:
      - id: land
        from: game.land
        effects: [{do: change, path: land, add: [great-forests], when: "has(moves, 'elf-druid') and not has(land, 'great-forests')"}]

  - id: by-nature-sustained
    name: By Nature Sustained
    kind: class
    text: You need no food or drink, and never spend a ration.
    amend: [{move: make-camp, free: true}, {move: mark-rations, free: true}]

  - id: spirit-tongue
    name: Spirit Tongue
    kind: class
    text: You understand the animals of your land, and the kin of those you have studied.
    requires: [{when: "false", to: take, why: That comes with Born of the Soil.}]

  - id: shapeshifter
    name: Shapeshifter
    kind: class
    text: Become, gear and all, an animal of your land or study, with its gifts and frailties and your own stats. You change back when your hold is spent or let go.
    requires: [{when: "false", to: take, why: That comes with Born of the Soil.}]
    roll: {stats: [wis]}
    outcomes:
      strong: {text: Hold 3., effects: [{do: hold, amount: 3, until: null}]}
      weak: {text: Hold 2., effects: [{do: hold, amount: 2, until: null}]}
      miss: {text: "Hold 1, and the GM makes a move.", effects: [{do: hold, amount: 1, until: null}]}
    options:
      - {id: form-move, text: Make one of the moves that the GM gave this shape.}

  - id: studied-essence
    name: Studied Essence
    kind: class
    text: Contemplate an animal's spirit to add its kind to your shapes. Note it in your essences.
    requires: [{when: "false", to: take, why: That comes with Born of the Soil.}]

  - id: hunters-brother
    name: Hunter's Brother
    kind: class
    text: Take a ranger move.
    requires: [&level-2 {when: level >= 2, to: take, why: That needs level 2.}]
    picks: &ranger [{id: ranger-move, from: game.ranger_moves}]

  - id: red-of-tooth-and-claw
    name: Red of Tooth and Claw
    kind: class
    text: In a dangerous shape, your damage is d8.
    requires: [*level-2]
    passives:
      # A fighter's or paladin's own d10 is no worse.
      - gives: damage
        value: 0
        base: 1d8
        when: &fierce hold.shapeshifter > 0 and not has(situations, 'harmless-form') and not has(['fighter', 'paladin'], class)

  - id: communion-of-whispers
    name: Communion of Whispers
    kind: class
    text: Linger in a place and ask its spirits for a vision.
    requires: [*level-2]
    roll: {stats: [wis]}
    outcomes:
      strong: {text: "It is plain, and of help."}
      weak: {text: Its meaning is clouded.}
      miss: {text: "It shakes you, as the GM describes. Take -1 forward.", effects: [{do: modifier, value: -1}]}

  - id: barkskin
    name: Barkskin
    kind: class
    text: With your feet on the ground, you have +1 armor.
    requires: [*level-2]
    passives: [{gives: armour, value: 1, when: "not has(situations, 'off-the-ground')"}]

  - id: eyes-of-the-tiger
    name: Eyes of the Tiger
    kind: class
    text: Daub one animal at a time, and see through its eyes from any distance.
    requires: [*level-2]

  - id: shed
    name: Shed
    kind: class
    text: Return to your own shape to cancel the damage that you are about to take.
    requires:
      - *level-2
      - {when: hold.shapeshifter > 0, why: You are in your own shape.}
    outcome:
      text: You slip out of the shape.
      effects: [{do: change, path: hold.shapeshifter, to: 0}, {do: modifier, applies: harm, percent: 0, until: scene}]

  - id: thing-talker
    name: Thing-Talker
    kind: class
    text: Spirit Tongue, Shapeshifter and Studied Essence also cover plants, stone and creatures made of them, as copies or as walking figures.
    requires: [*level-2]

  - id: formcrafter
    name: Formcrafter
    kind: class
    text: In each shape, a stat of your choice has +1 ongoing, and one of the GM's has -1.
    requires: [*level-2]
    passives:
      - {gives: roll, value: 1, when: "hold.shapeshifter > 0 and roll.stat != '' and roll.stat == form_strength"}
      - {gives: roll, value: -1, when: "hold.shapeshifter > 0 and roll.stat != '' and roll.stat == form_weakness"}
    amend:
      - move: shapeshifter
        outcomes:
          strong: &crafted {effects: [{do: choose, list: strength, then: {list: weakness, chooser: gm}}]}
          weak: *crafted
          miss: *crafted
        options:
          - {id: strength, list: strength, each: game.stats, text: "+1 to {option}.", effects: [{do: change, path: form_strength, to: option}]}
          - {id: weakness, list: weakness, each: game.stats, text: "-1 to {option}.", effects: [{do: change, path: form_weakness, to: option}]}

  - id: elemental-mastery
    name: Elemental Mastery
    kind: class
    text: Set the spirits of fire, water, earth or air a task.
    requires: [*level-2]
    roll: {stats: [wis]}
    outcomes:
      strong: {text: Pick two., effects: [{do: choose, count: 2}]}
      weak: {text: Pick one., effects: [{do: choose}]}
      miss: {text: Your call brings disaster.}
    options:
      - {id: effect, text: You get what you wanted.}
      - {id: no-price, text: Nature asks nothing in return.}
      - {id: control, text: It stays in your hands.}

  - id: balance
    name: Balance
    kind: class
    text: Dealing damage gives you 1 balance. Touch someone and spend 1 at a time to heal them of 1d4.
    requires: [*level-2]
    triggers: [{event: dealt-damage, effects: [{do: change, path: balance, by: 1}]}]
    costs: [{do: change, path: balance, by: -1}]
    outcome: {text: They heal 1d4., effects: [{do: heal, to: target, amount: 1d4}]}

  - id: embracing-no-form
    name: Embracing No Form
    kind: class
    text: Shapeshifter gives 1d4 more hold.
    requires: [&level-6 {when: level >= 6, to: take, why: That needs level 6.}]
    amend:
      - move: shapeshifter
        outcomes: {strong: &more {effects: [{do: change, path: hold.shapeshifter, by: 1d4}]}, weak: *more, miss: *more}

  - id: doppelgangers-dance
    name: Doppelgänger's Dance
    kind: class
    text: You can study and become a particular person. Make this move to hide your tell, at -1 ongoing until you change back.
    requires:
      - *level-6
      - {when: hold.shapeshifter > 0, why: You are in your own shape.}
    outcome: {text: Your tell is hidden., effects: [{do: change, path: tell_hidden, to: true}]}
    passives: [{gives: roll, value: -1, when: tell_hidden}]
    triggers: [{event: changed, path: hold.shapeshifter, when: change.after == 0, effects: [{do: change, path: tell_hidden, to: false}]}]

  - id: blood-and-thunder
    name: Blood and Thunder
    kind: class
    text: In a dangerous shape, your damage is d10.
    replace: red-of-tooth-and-claw
    requires: [*level-6]
    passives: [{gives: damage, value: 0, base: 1d10, when: *fierce}]

  - id: the-druid-sleep
    name: The Druid Sleep
    kind: class
    text: Once, in a fitting and safe place, gain a second land, for the time and price that the GM names.
    requires: [*level-6]
    picks: [{id: land, from: game.land, when: "not has(land, option)"}]

  - id: world-talker
    name: World-Talker
    kind: class
    text: Spirit Tongue, Shapeshifter and Studied Essence also cover pure fire, water, air and earth.
    requires:
      - *level-6
      - {when: "has(moves, 'thing-talker')", to: take, why: That needs Thing-Talker.}

  - id: stalkers-sister
    name: Stalker's Sister
    kind: class
    text: Take another ranger move.
    requires:
      - *level-6
      - {when: "has(moves, 'hunters-brother')", to: take, why: That needs Hunter's Brother.}
    picks: *ranger

  - id: formshaper
    name: Formshaper
    kind: class
    text: Each shape has +1 armor or +1d4 damage, as you pick on changing.
    requires:
      - *level-6
      - {when: "has(moves, 'formcrafter')", to: take, why: That needs Formcrafter.}
    passives:
      - {gives: armour, value: 1, when: "hold.shapeshifter > 0 and form_shape == 'armor'"}
      - {gives: damage, value: 1d4, when: "hold.shapeshifter > 0 and form_shape == 'damage'"}
    amend:
      - move: shapeshifter
        outcomes: {strong: &shaped {effects: [{do: choose, list: shape}]}, weak: *shaped, miss: *shaped}
        options:
          - {id: armor, list: shape, text: +1 armor., effects: [{do: change, path: form_shape, to: armor}]}
          - {id: damage, list: shape, text: +1d4 damage., effects: [{do: change, path: form_shape, to: damage}]}

  - id: chimera
    name: Chimera
    kind: class
    text: One shape may blend up to three animals, each giving a move of its own.
    requires: [*level-6]

  - id: weather-weaver
    name: Weather Weaver
    kind: class
    text: Under open sky at sunrise, you say what the day's weather is.
    requires: [*level-6]
