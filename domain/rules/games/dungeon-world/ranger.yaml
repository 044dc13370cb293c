classes:
  - id: ranger
    name: Ranger
    text: >-
      A hunter and guide, with a beast for a friend. Start with a bond or more: one in your debt for guiding them,
      a friend of the wild, one who scorns it, one you will teach to live in it.
    health: 8
    damage: d8
    fixed_moves: [hunt-and-track, called-shot, animal-companion, command]
    moves: [half-elven,
      wild-empathy, familiar-prey, vipers-strike, camouflage, mans-best-friend, blot-out-the-sun, well-trained,
      god-amidst-the-wastes, follow-me, a-safe-place, wild-speech, hunters-prey, vipers-fangs, smaugs-belly,
      strider, a-safer-place, observant, special-trick, unnatural-ally]
    gear: [dungeon-rations, leather-armor, bundle-of-arrows, hunters-bow]
    picks:
      - {id: race, from: [{id: elf, moves: [elf-ranger]}, {id: human, moves: [human-ranger]}]}
      - id: alignment
        from:
          - {id: chaotic, text: Set someone free from chains of any kind.}
          - {id: good, text: Risk yourself against something unnatural.}
          - {id: neutral, text: Aid a wild beast or spirit.}
      - {id: armament, text: Beside your bow., from: [short-sword, {id: spear, gear: [rangers-spear]}]}
      - id: extra
        from:
          - {id: gear-and-rations, gear: [adventuring-gear, dungeon-rations]}
          - {id: gear-and-arrows, gear: [adventuring-gear, bundle-of-arrows]}

items:
  - {id: rangers-spear, name: Ranger's Spear, weight: 1, tags: [reach]}

# The animal companion's four bases. The book does not name them.
tables:
  base-ferocity: {guardian: 2, stalker: 2, watcher: 1, brute: 3}
  base-cunning: {guardian: 1, stalker: 2, watcher: 2, brute: 1}
  base-armor: {guardian: 1, stalker: 0, watcher: 1, brute: 1}
  base-instinct: {guardian: 1, stalker: 1, watcher: 1, brute: 2}

attributes:
  - {id: companion, name: Companion's name, type: text, optional: true}
  - {id: species, name: Companion's species, type: one-of, optional: true, options: [wolf, cougar, bear, eagle, dog, hawk, cat, owl, pigeon, rat, mule]}
  - {id: ferocity, name: Ferocity, min: 0, optional: true}
  - {id: cunning, name: Cunning, min: 0, optional: true}
  - {id: companion-armor, name: Companion's armor, min: 0, optional: true}
  - {id: instinct, name: Instinct, min: 0, optional: true}
  - {id: companion-hurt, name: Companion hurt, type: flag, optional: true, text: Its ferocity counts as 0 until you rest.}
  - id: strengths
    name: Companion's strengths
    type: set
    optional: true
    options: [fast, burly, huge, calm, adaptable, quick-reflexes, tireless, camouflage, ferocious, intimidating, keen-senses, stealthy]
  - id: trainings
    name: Companion's trainings
    text: It can always fight humanoids.
    type: set
    optional: true
    options: [hunt, search, scout, guard, fight-monsters, perform, labor, travel]
  - {id: weaknesses, name: Companion's weaknesses, type: set, optional: true, options: [flighty, savage, slow, broken, frightening, forgetful, stubborn, lame]}

situations:
  - {id: with-companion, text: Your animal works with you at something that it is trained for.}
  - {id: hindering-their-companion, text: You interfere with someone who is working with their animal.}
  - {id: dungeon-or-city, text: You camp in a dungeon or a city.}
  - {id: two-weapons, text: You strike with a weapon in each hand.}
  - {id: weakest-point, text: You know where the target is weakest.}

moves:
  - id: elf-ranger
    name: Elf
    kind: class
    text: On a perilous journey through the wilds, your job counts as a 10+, by the situation sure-guide.

  - id: human-ranger
    name: Human
    kind: class
    text: Camping in a dungeon or a city costs you no ration.
    amend: [{move: make-camp, free: true, when: "has(situations, 'dungeon-or-city')"}]

  - id: hunt-and-track
    name: Hunt and Track
    kind: class
    text: Follow the signs that creatures have left.
    roll: {stats: [wis]}
    outcomes:
      strong: {text: "You follow until their course or way of travel changes, and pick one.", effects: [{do: choose}]}
      weak: {text: You follow until their course or way of travel changes.}
    options:
      - {id: quarry, text: The GM tells you something useful about them.}
      - {id: trails-end, text: You learn why the trail ends.}

  - id: called-shot
    name: Called Shot
    kind: class
    text: Against a helpless or surprised foe at range, use Deal Damage, or aim. The head leaves them dazed a moment, the arms make them drop what they hold, and the legs lame them.
    target: other
    inputs: [{id: aim, type: one-of, from: [head, arms, legs]}]
    roll: {stats: [dex]}
    outcomes:
      strong: {text: "You hit the spot, and deal your damage.", effects: [{do: damage}]}
      weak: {text: "You hit the spot, for no damage."}

  - id: animal-companion
    name: Animal Companion
    kind: class
    text: A loyal beast does as you wish. It has as many strengths as ferocity, trainings as cunning, and weaknesses as instinct.
    grants: [command]
    picks:
      - {id: species, from: game.species}
      - id: companion-base
        from:
          - {id: guardian, text: "Ferocity 2, cunning 1, armor 1, instinct 1."}
          - {id: stalker, text: "Ferocity 2, cunning 2, armor 0, instinct 1."}
          - {id: watcher, text: "Ferocity 1, cunning 2, armor 1, instinct 1."}
          - {id: brute, text: "Ferocity 3, cunning 1, armor 1, instinct 2."}
        effects:
          - {do: change, path: ferocity, to: "lookup(base_ferocity, option)"}
          - {do: change, path: cunning, to: "lookup(base_cunning, option)"}
          - {do: change, path: companion_armor, to: "lookup(base_armor, option)"}
          - {do: change, path: instinct, to: "lookup(base_instinct, option)"}
      - id: strengths
        text: As many as its ferocity.
        count: max(1, sum(lookup(base_ferocity, chosen)))
        # As a bare id, camouflage would be the move of that name.
        from: [fast, burly, huge, calm, adaptable, quick-reflexes, tireless, {id: camouflage}, ferocious, intimidating, keen-senses, stealthy]
      - {id: trainings, text: As many as its cunning., count: "max(1, sum(lookup(base_cunning, chosen)))", from: game.trainings}
      - {id: weaknesses, text: As many as its instinct., count: "max(1, sum(lookup(base_instinct, chosen)))", from: game.weaknesses}

  - id: command
    name: Command
    kind: class
    text: Working with your animal, add its ferocity to damage, its armor to yours, and its cunning to Hunt and Track, Discern Realities and Parley. Whoever interferes with you adds its instinct.
    requires: [{when: "false", to: take, why: That comes with Animal Companion.}]
    passives:
      - {gives: damage, value: "if(companion_hurt, 0, ferocity)", situation: with-companion}
      - {gives: armour, value: companion_armor, situation: with-companion}
      - {gives: roll, move: hunt-and-track, value: cunning, situation: with-companion}
      - {gives: roll, move: discern-realities, value: cunning, situation: with-companion}
      - {gives: roll, move: parley, value: cunning, situation: with-companion}

  - id: half-elven
    name: Half-Elven
    kind: class
    text: You have both the elf's move and the human's.
    requires: [{when: "level == 2 and class == 'ranger'", to: take, why: That is only for a ranger's first advancement.}]
    grants: [elf-ranger, human-ranger]

  - id: wild-empathy
    name: Wild Empathy
    kind: class
    text: You can talk with animals.
    requires: [&level-2 {when: level >= 2, to: take, why: That needs level 2.}]

  - id: familiar-prey
    name: Familiar Prey
    kind: class
    text: Spout Lore about a monster rolls WIS.
    requires: [*level-2]
    amend: [{move: spout-lore, stats: [wis]}]

  - id: vipers-strike
    name: Viper's Strike
    kind: class
    text: Striking with two weapons deals +1d4.
    requires: [*level-2]
    passives: [{gives: damage, value: 1d4, situation: two-weapons}]

  - id: camouflage
    name: Camouflage
    kind: class
    text: In the wild, no foe sees you while you stay still.
    requires: [*level-2]

  - id: mans-best-friend
    name: Man's Best Friend
    kind: class
    text: Your animal takes the damage that you are about to. Its ferocity is 0 until you rest some hours together.
    requires:
      - *level-2
      - {when: ferocity > 0 and not companion_hurt, why: Your companion has no ferocity left.}
    outcome:
      text: It leaps in the way.
      effects: [{do: modifier, applies: harm, percent: 0, until: scene}, {do: change, path: companion_hurt, to: true}]
    amend:
      - {move: make-camp, outcome: &mended {effects: [{do: change, path: companion_hurt, to: false}]}}
      - {move: recover, outcome: *mended}

  - id: blot-out-the-sun
    name: Blot Out the Sun
    kind: class
    text: Volley at several foes, spending 1 ammo first for each extra one. One roll and one damage serve for all.
    requires: [*level-2]
    manual: A move has one target, so the GM deals the same damage to the others.
    via: volley
    target: other
    inputs: [{id: extra, text: Extra targets., min: 1, max: 20, default: 1}]
    costs: [{do: use, tag: ammo, count: input.extra}]

  - id: well-trained
    name: Well-Trained
    kind: class
    text: Your animal gains a training.
    requires: [*level-2]
    picks: [&training {id: trainings, from: game.trainings, when: "not has(trainings, option)"}]

  - id: god-amidst-the-wastes
    name: God Amidst the Wastes
    kind: class
    text: Take a god, and gain Commune and Cast a Spell as a cleric of level 1, rising with each later level.
    requires: [*level-2]
    grants: [commune]

  - id: follow-me
    name: Follow Me
    kind: class
    text: On a perilous journey you may take two jobs, and roll for each.
    requires: [*level-2]

  - id: a-safe-place
    name: A Safe Place
    kind: class
    text: Set the night's watch, and all have +1 to Take Watch.
    requires: [*level-2]
    outcome:
      text: The watch is set.
      effects: [&watch {do: modifier, to: party, lasts: ongoing, until: scene, value: 1, move: take-watch, stacks: false}]

  - id: wild-speech
    name: Wild Speech
    kind: class
    text: You can talk with any creature that is neither magical nor planar.
    replace: wild-empathy
    requires: [&level-6 {when: level >= 6, to: take, why: That needs level 6.}]

  - id: hunters-prey
    name: Hunter's Prey
    kind: class
    text: Spout Lore about a monster rolls WIS, and a 12+ lets you ask anything about it.
    replace: familiar-prey
    requires: [*level-6]
    amend: [{move: spout-lore, stats: [wis], outcomes: {strong: {text: "On a 12+ about a monster, also ask any one question."}}}]

  - id: vipers-fangs
    name: Viper's Fangs
    kind: class
    text: Striking with two weapons deals +1d8.
    replace: vipers-strike
    requires: [*level-6]
    passives: [{gives: damage, value: 1d8, situation: two-weapons}]

  - id: smaugs-belly
    name: Smaug's Belly
    kind: class
    text: Your arrows have 2 piercing against a foe whose weakest point you know.
    requires: [*level-6]
    passives: [{gives: damage, value: 0, piercing: 2, situation: weakest-point}]

  - id: strider
    name: Strider
    kind: class
    text: On a perilous journey you may take two jobs. Roll the journey once, as quartermaster if that is one of them, and then this on that play. The better roll counts for both.
    replace: follow-me
    requires: [*level-6]
    target: own-play
    roll: {stats: [wis], xp_on_miss: false}
    outcomes:
      strong: &better {text: The better roll counts., effects: [{do: adjust-roll, at_least: roll.total, once: true}]}
      weak: *better
      miss: *better

  - id: a-safer-place
    name: A Safer Place
    kind: class
    text: Set the night's watch, and all have +1 to Take Watch, and +1 forward in the morning.
    replace: a-safe-place
    requires: [*level-6]
    outcome: {text: The watch is set. Answer when the night is over., effects: [*watch, {do: choose}]}
    options:
      - {id: morning, text: "Morning comes, and all take +1 forward.", effects: [{do: modifier, to: party, label: A Safer Place's rest, value: 1}]}

  - id: observant
    name: Observant
    kind: class
    text: A hit on Hunt and Track also lets you ask a Discern Realities question about your quarry.
    requires: [*level-6]
    amend:
      - {move: hunt-and-track, outcomes: {strong: &ask {text: Ask a Discern Realities question about them.}, weak: *ask}}

  - id: special-trick
    name: Special Trick
    kind: class
    text: Take a move of another class, to use while you work with your animal.
    requires: [*level-6]
    manual: The move is always on the sheet, so the table says when the animal is at hand.
    picks:
      - {id: trick, from: game.class_moves, when: "not has(class_moves, option) and not has(['multiclass-dabbler', 'multiclass-initiate', 'multiclass-master'], option)"}

  - id: unnatural-ally
    name: Unnatural Ally
    kind: class
    text: Your companion is a monster, with +2 ferocity, +1 instinct and one more training.
    requires: [*level-6]
    picks:
      - <<: *training
        effects: [{do: change, path: ferocity, by: 2}, {do: change, path: instinct, by: 1}]
