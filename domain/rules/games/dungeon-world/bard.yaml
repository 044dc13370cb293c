classes:
  - id: bard
    name: Bard
    text: >-
      A teller of tales. Start with a bond or more: an old fellow adventurer, one you sang of before you met,
      the butt of your jokes, the hero of your ballad, one who confided in you, one who rightly distrusts you.
    health: 6
    damage: d6
    fixed_moves: [arcane-art, bardic-lore, charming-and-open, a-port-in-the-storm]
    moves: [healing-song, vicious-cacophony, it-goes-to-eleven, metal-hurlant, a-little-help-from-my-friends,
      eldritch-tones, duelists-parry, bamboozle, healing-chorus, vicious-blast, unforgettable-face, reputation,
      eldritch-chord, an-ear-for-magic, devious, duelists-block, con,
      multiclass-dabbler, multiclass-initiate, multiclass-master]
    gear: [dungeon-rations]
    picks:
      - {id: race, from: [{id: elf, moves: [elf-bard]}, {id: human, moves: [human-bard]}]}
      - id: alignment
        from:
          - {id: good, text: Help another with your art.}
          - {id: neutral, text: Head off a fight or calm a quarrel.}
          - {id: chaotic, text: "Stir others to a bold, unplanned deed."}
      - {id: instrument, from: [mandolin, lute, pipes, horn, fiddle, songbook]}
      - {id: clothing, from: [leather-armor, ostentatious-clothes]}
      - id: armament
        from:
          - {id: dueling-rapier, gear: [bards-rapier]}
          - {id: bow-and-short-sword, gear: [worn-bow, bundle-of-arrows, short-sword]}
      - id: extra
        from: [adventuring-gear, bandages, halfling-pipeleaf, {id: coins, text: 3 coins., effects: [{do: change, path: barter, by: 3}]}]

items:
  - {id: mandolin, name: Mandolin}
  - {id: lute, name: Lute}
  - {id: pipes, name: Pipes}
  - {id: horn, name: Horn}
  - {id: fiddle, name: Fiddle}
  - {id: songbook, name: Songbook}
  - {id: ostentatious-clothes, name: Ostentatious Clothes}
  - {id: bards-rapier, name: Bard's Dueling Rapier, weight: 2, tags: [close, precise]}
  - {id: worn-bow, name: Worn Bow, weight: 2, tags: [near]}

attributes:
  - id: lore
    name: Bardic lore
    type: one-of
    optional: true
    options: [spells-and-magicks, dead-and-undead, grand-histories, bestiary, planar-spheres, legends-of-heroes, gods-and-their-servants]

moves:
  - id: elf-bard
    name: Elf
    kind: class
    text: On entering a place that you deem important, ask the GM for a fact of its past.

  - id: human-bard
    name: Human
    kind: class
    text: On your first visit to a settlement, someone who honours minstrels puts you up.

  - id: arcane-art
    name: Arcane Art
    kind: class
    text: Perform a spell for an ally. It heals 1d8, gives +1d4 damage forward, clears an enchantment, or makes the next aid that they get +2.
    requires:
      - {when: "count(input.effects) == 1 or has(moves, 'eldritch-tones') or has(moves, 'eldritch-chord')", why: Two effects need Eldritch Tones.}
      - {when: "count(input.double) == 0 or has(moves, 'eldritch-chord')", why: Doubling needs Eldritch Chord.}
    target: other
    inputs:
      - {id: effects, type: set, from: [heal, damage, clear-mind, aid], min: 1, max: 2}
      - {id: double, type: set, from: [heal, damage], max: 1, when: "has(moves, 'eldritch-chord')", text: The effect that Eldritch Chord doubles.}
    roll: {stats: [cha]}
    outcomes:
      strong:
        text: The spell works.
        effects: &art
          - do: heal
            to: target
            when: has(input.effects, 'heal')
            amount: >-
              (1d8 + if(has(moves, 'healing-chorus'), 2d8, if(has(moves, 'healing-song'), 1d8, 0)))
              * if(has(input.double, 'heal'), 2, 1)
          - do: modifier
            to: target
            applies: damage
            when: has(input.effects, 'damage')
            value: >-
              (1d4 + if(has(moves, 'vicious-blast'), 2d4, if(has(moves, 'vicious-cacophony'), 1d4, 0)))
              * if(has(input.double, 'damage'), 2, 1)
          - {do: mark, to: target, id: inspired, until: session, when: "has(input.effects, 'aid')"}
      weak: {text: "It works, but draws notice or spills onto others, as the GM picks.", effects: *art}

  - id: bardic-lore
    name: Bardic Lore
    kind: class
    text: On first meeting something notable in your field, ask the GM one question for a true answer. They may ask which tale taught you.
    picks: [{id: lore, from: game.lore}]

  - id: charming-and-open
    name: Charming and Open
    kind: class
    text: Speak frankly and ask one of these, then answer one in turn, both truly.
    outcome: {text: Ask one., effects: [{do: choose}]}
    options:
      - {id: serve, text: "Who is your master?"}
      - {id: wish, text: "What would you have me do?"}
      - {id: persuade, text: "What would it take to make you do this?"}
      - {id: feeling, text: "How do you truly feel?"}
      - {id: desire, text: "What do you want above all?"}

  - id: a-port-in-the-storm
    name: A Port in the Storm
    kind: class
    text: Back in a settlement that you know, say when you left, and the GM says what has changed.

  - id: healing-song
    name: Healing Song
    kind: class
    text: Arcane Art heals +1d8.
    requires: [&level-2 {when: level >= 2, to: take, why: That needs level 2.}]

  - id: vicious-cacophony
    name: Vicious Cacophony
    kind: class
    text: Arcane Art gives a further +1d4 damage.
    requires: [*level-2]

  - id: it-goes-to-eleven
    name: It Goes To Eleven
    kind: class
    text: Play wildly at a target who can hear you.
    requires: [*level-2]
    target: other
    roll: {stats: [cha]}
    outcomes:
      strong: {text: They attack the nearest of their allies.}
      weak: {text: "They attack the nearest of their allies, and mark you with anger."}

  - id: metal-hurlant
    name: Metal Hurlant
    kind: class
    text: Blast a target with a shout or a note.
    requires: [*level-2]
    target: other
    roll: {stats: [con]}
    outcomes:
      strong: {text: "They take 1d10 damage, and are deaf for some minutes.", effects: [{do: damage, amount: 1d10}]}
      weak:
        text: They take 1d10 damage, and so does someone near whom the GM picks.
        effects: [{do: choose, chooser: gm}, {do: damage, amount: 1d10}]
    options:
      - {id: bystander, text: Name the other target., effects: [{do: harm, to: ally, amount: "max(0, 1d10 - named.armour)"}]}

  - id: a-little-help-from-my-friends
    name: A Little Help From My Friends
    kind: class
    text: When your aid works, you take +1 forward too.
    requires: [*level-2]
    amend:
      - move: aid-or-interfere
        outcomes: {strong: &helped {afterwards: [{do: modifier, value: 1, when: "has(chosen, 'aid')"}]}, weak: *helped}

  - id: eldritch-tones
    name: Eldritch Tones
    kind: class
    text: Arcane Art has two effects.
    requires: [*level-2]

  - id: duelists-parry
    name: Duelist's Parry
    kind: class
    text: Hack and Slash gives you +1 armor forward.
    requires: [*level-2]
    triggers: [{event: rolled, when: "roll.move == 'hack-and-slash'", effects: [{do: modifier, applies: armour, value: 1}]}]

  - id: bamboozle
    name: Bamboozle
    kind: class
    text: A 7+ on Parley gives +1 forward with them.
    requires: [*level-2]
    amend:
      - {move: parley, outcomes: {strong: &edge {effects: &forward [{do: modifier, value: 1, situation: against-them}]}, weak: *edge}}

  - id: healing-chorus
    name: Healing Chorus
    kind: class
    text: Arcane Art heals +2d8.
    replace: healing-song
    requires: [&level-6 {when: level >= 6, to: take, why: That needs level 6.}]

  - id: vicious-blast
    name: Vicious Blast
    kind: class
    text: Arcane Art gives a further +2d4 damage.
    replace: vicious-cacophony
    requires: [*level-6]

  - id: unforgettable-face
    name: Unforgettable Face
    kind: class
    text: Meet someone again after time apart, for +1 forward against them.
    requires: [*level-6]
    outcome: {text: They remember you., effects: *forward}

  - id: reputation
    name: Reputation
    kind: class
    text: Meet, for the first time, someone who has heard songs of you.
    requires: [*level-6]
    roll: {stats: [cha]}
    outcomes:
      strong: {text: Say two things that they have heard.}
      weak: {text: "Say one thing that they have heard, and the GM says another."}

  - id: eldritch-chord
    name: Eldritch Chord
    kind: class
    text: Arcane Art has two effects, and you double one.
    replace: eldritch-tones
    requires: [*level-6]

  - id: an-ear-for-magic
    name: An Ear For Magic
    kind: class
    text: Hear a foe cast a spell to learn its name and effects, with +1 forward to act on that.
    requires: [*level-6]
    outcome: {text: The GM names and describes it., effects: [{do: modifier, value: 1, situation: acting-on-answers}]}

  - id: devious
    name: Devious
    kind: class
    text: Charming and Open has one more question, which cannot be turned on you.
    requires: [*level-6]
    amend: [{move: charming-and-open, options: [{id: vulnerable, text: "Where are you weak to me?"}]}]

  - id: duelists-block
    name: Duelist's Block
    kind: class
    text: Hack and Slash gives you +2 armor forward.
    replace: duelists-parry
    requires: [*level-6]
    triggers: [{event: rolled, when: "roll.move == 'hack-and-slash'", effects: [{do: modifier, applies: armour, value: 2}]}]

  - id: con
    name: Con
    kind: class
    text: A 7+ on Parley gives +1 forward with them, and a true answer to one question.
    replace: bamboozle
    requires: [*level-6]
    amend:
      - {move: parley, outcomes: {strong: &conned {text: Ask them one question., effects: *forward}, weak: *conned}}
