# yaml-language-server: $schema=../../../openapi/ruleset.schema.json
id: blorbs
version: 2
name: Blorbs
text: Small adventurers, big world. Save your legacy in town, and death only costs what you left unsaved.
source:
  title: Blorbs, a homebrew game published on the Roleplayer Guild forum
  note: >-
    Each class had five moves, but the copy at hand is incomplete. A class flagged `reconstructed`
    has a name that Scribe supplied; a move so flagged was built around its surviving options.
    The mechanics are the game's and the wording is Scribe's.

stats:
  - {id: grace, name: Grace, text: "Charm, finesse and a way with creatures."}
  - {id: heart, name: Heart, text: Courage in the face of danger.}
  - {id: might, name: Might, text: "Strength, violence and menace."}
  - {id: spark, name: Spark, text: "Wits, and making and using tools."}
  - {id: unity, name: Unity, text: Working together.}

creation:
  arrays: [[2, 1, 0, 0, -1]]
  class_moves: 2
  gear: [adventure-gear, rations]
  budget: 5
  max_price: 2

health:
  tracks:
    - {id: light, max: 3, condition: lightly-injured}
    - {id: heavy, max: 3, condition: heavily-injured}

situations:
  - {id: acting-on-answers, text: You act on what you learned by asking what's going on.}
  - {id: healer, text: A healer looks after you while you rest.}
  - {id: overwhelming-odds, text: You are badly outnumbered or outmatched.}

levels:
  base_cost: 7
  cost_per_level: 1
  requires:
    - {when: {that: downtime}, code: no-downtime, why: Levelling up needs a scene with downtime.}

advancements:
  - {id: class-move, name: A move of your class, slots: 2, gives: class-move}
  - {id: other-move, name: A move of another class, slots: 2, gives: other-move}
  - {id: stat, name: A better stat, slots: 5, gives: stat, stat_max: 2}
  - {id: great-stat, name: A great stat, slots: 1, gives: stat, stat_max: 3}
  - {id: obligation, name: An obligation bought off, slots: 1}
  - {id: homestead, name: A homestead, slots: 1}
  - {id: ally, name: A magical ally, slots: 1}
  - {id: new-class, name: A new class, slots: 1, gives: new-class}
  - {id: retire, name: Retirement, slots: 1, gives: retirement}

bonds: {max_bonus: 3, xp: 1}

legacies:
  restore_item: restore
  requires:
    - {when: {that: in-town}, code: not-in-town, why: A legacy can be saved only in a town.}

questions:
  - {id: learned, text: "Did we find out something that matters about the world?"}
  - {id: overcame, text: "Did we get the better of a worthy foe?"}
  - {id: looted, text: "Did we come away with a treasure worth remembering?"}

classes:
  - id: tamer
    name: Tamer
    focus: [grace, heart]
    fixed_moves: [soother]
    moves: [best-friend, diplomacy, once-more, pack-mentality]
  - id: rogue
    name: Rogue
    reconstructed: true
    focus: [grace, might]
    moves: [backstab, larceny, underdog, trap-sense]
  - id: mage
    name: Mage
    reconstructed: true
    focus: [grace, spark]
    fixed_moves: [cantrips]
    moves: [blood-magic, elemental-magic, illusion-magic, nature-magic]
  - id: bard
    name: Bard
    reconstructed: true
    focus: [grace, unity]
    moves: [bardic-lore, carouse, shout]
  - id: warrior
    name: Warrior
    reconstructed: true
    focus: [heart, might]
    fixed_moves: [customized]
    moves: [merciless, press-the-advantage, rampage]
  - id: guardian
    name: Guardian
    reconstructed: true
    focus: [heart, spark]
    moves: [detect-monsters, field-medic, hold-the-line]
  - id: pilgrim
    name: Pilgrim
    reconstructed: true
    focus: [heart, unity]
    fixed_moves: [wanderer]
    moves: [adventure, ward-off, face-the-beast]
  - id: smith
    name: Smith
    reconstructed: true
    focus: [might, spark]
    moves: [blacksmith, blueprints, build, salvage]
  - id: captain
    name: Captain
    reconstructed: true
    focus: [might, unity]
    moves: [challenge, strategist, tactical-retreat, charge]
  - id: cleric
    name: Cleric
    focus: [spark, unity]
    fixed_moves: [detect-magic]
    moves: [anti-magic, guidance, bless]

items:
  - {id: walking-stick, name: Walking Stick, price: 2, harm: 1, tags: [discreet, close]}
  - {id: small-weapon, name: Small Weapon, price: 1, harm: 1, tags: [discreet], tag_choices: [[breath, touch]]}
  - {id: simple-weapon, name: Simple Weapon, price: 2, harm: 2, tag_choices: [[touch, close]]}
  - {id: large-weapon, name: Large Weapon, price: 3, harm: 2, tag_choices: [[close, reach], [messy, forceful]]}
  - {id: thrown-weapon, name: Thrown Weapon, price: 1, harm: 1, tags: [discreet], tag_choices: [[reach, near]]}
  - {id: bow-and-arrows, name: Bow and Arrows, price: 2, harm: 2, tag_choices: [[near, far]]}
  - {id: clothes, name: Clothes, price: 1, armour: 0, tags: [discreet, worn]}
  - {id: shield, name: Shield, price: 3, armour_bonus: 1, harm: 1, tags: [worn], tag_choices: [[breath, touch]]}
  - id: cloth-armour
    name: Cloth Armour
    text: Stops nothing, but softens what follows a blow.
    price: 1
    armour: 0
    tags: [discreet, worn]
    passives: [{gives: roll, move: harm-move, value: -1}]
  - {id: leather-armour, name: Leather Armour, price: 2, armour: 1, tags: [worn]}
  - {id: hard-armour, name: Hard Armour, price: 3, armour: 2, tags: [worn]}
  - {id: first-aid, name: First Aid, text: Mend Wounds spends a use., price: 2, uses: 3}
  - {id: adventure-gear, name: Adventure Gear, text: Each use is one handy item., price: 3, uses: 5}
  - {id: rations, name: Rations, price: 1, uses: 5, tags: [food]}
  - {id: fine-meal, name: Fine Meal, price: 1, uses: 1, tags: [food]}
  - {id: scrolls, name: Scrolls, text: Each use is one useful fact., price: 2, uses: 3}
  - {id: restore, name: Restore, text: Each use respawns a dead friend at your side., price: 5, uses: 3}
  - {id: holy-relic, name: Holy Relic, price: 1}
  - {id: pretty-gift, name: Pretty Gift, price: 1}
  - {id: scrap, name: Scrap, price: 1}
  - {id: city-map, name: City Map, price: 1}
  - {id: simple-blueprint, name: Simple Blueprint, price: 1}
  - {id: region-map, name: Region Map, price: 2}
  - {id: basic-bribe, name: Basic Bribe, price: 3}

moves:
  # Basic moves

  - id: charm-creature
    name: Charm Creature
    deed: befriend {a creature}
    text: Befriend a docile, mundane creature.
    roll: {stats: [grace]}
    outcomes:
      strong: {text: It adores you., effects: [{do: choose, count: 2}]}
      weak: {text: It warms to you., effects: [{do: choose}]}
      miss: {text: It turns on you.}
    options:
      - {id: ride, text: "It lets you ride, or carries someone that you name."}
      - {id: errand, text: It runs an errand and comes back.}
      - {id: fight, text: It fights at your side.}
      - {id: secret, text: It shows you a secret of the area.}

  - id: empathy
    name: Empathy
    deed: read {someone}'s heart
    text: Read someone in a charged moment. While the two of you talk, each hold buys an honest answer.
    roll: {stats: [unity]}
    outcomes:
      strong: {text: They are an open book., effects: [{do: hold, amount: 3}]}
      weak: {text: You catch a glimpse of them., effects: [{do: hold, amount: 1}]}
    options:
      - {id: truth, text: "Is this the truth?"}
      - {id: feeling, text: "How do they feel underneath?"}
      - {id: intent, text: "What are they planning?"}
      - {id: wish, text: "What do they want of me?"}
      - {id: leverage, text: "What would move them to do as I ask?"}

  - id: epic-battle
    name: Epic Battle
    deed: carry the battle
    text: One player rolls for a whole battle that the party has prepared.
    roll: {stats: [heart]}
    outcomes:
      strong: {text: The battle goes your way., effects: [{do: choose, count: 3}]}
      weak: {text: The battle is hard fought., effects: [{do: choose, count: 2}]}
    options:
      - {id: objective, text: You win what you fought for.}
      - {id: little-harm, text: Your side takes little harm.}
      - {id: terrible-harm, text: The enemy takes terrible harm.}
      - {id: impress, text: "The enemy is left in awe, in despair or in fear."}

  - id: exchange-blows
    name: Exchange Blows
    deed: get the better of {a foe}
    text: Fight, up close or at range.
    roll: {stats: [might]}
    outcomes:
      strong:
        text: You have the better of the exchange.
        effects: [{do: choose, count: 3}]
        afterwards: [{do: damage}]
      weak:
        text: You give as good as you get.
        effects: [{do: choose, count: 2}]
        afterwards: [{do: damage}]
    options:
      - {id: objective, text: You win what you fought for.}
      - {id: little-harm, text: You take little harm.}
      - {id: terrible-harm, text: You deal 1 more harm., damage: {plus: 1}}
      - {id: little-attention, text: You draw little attention.}

  - id: familiar-faces
    name: Familiar Faces
    deed: call on {an old acquaintance}
    text: Run into someone you know. Give them a name and a description.
    roll: {stats: [unity]}
    outcomes:
      strong: {text: "A good friend, who deals fairly."}
      weak: {text: "A friend, who might help for a price."}
      miss: {text: "They owe you, but it will be hard to collect: they hate you now. Say why."}

  - id: follow-up
    name: Follow Up
    deed: build on {an ally}'s move
    text: Build on another's action in a fight. Roll your bond with a player character, else Unity.
    roll: {stats: [unity], bond: true}
    target: other
    outcomes:
      strong: {text: You make it count., effects: [{do: choose, chooser: gm}]}
      weak: {text: It partly works; the GM says how.}
    options:
      - id: extra-harm
        text: The next harm you deal is 1 more.
        effects: [{do: modifier, applies: damage, value: 1}]
      - {id: dominate, text: You dominate someone's position.}
      - {id: secure, text: You secure an area or a plan.}
      - {id: avoid-harm, text: No harm reaches you.}
      - {id: opportunity, text: You open the way to follow up again for more.}

  - id: go-shopping
    name: Go Shopping
    deed: find what was needed at market
    text: Look for something that the market may not have.
    roll: {stats: [grace]}
    outcomes:
      strong: {text: You find it at a fair price.}
      weak: {text: There is a catch., effects: [{do: choose, chooser: gm}]}
    options:
      - {id: pricey, text: It costs more than it should.}
      - {id: contacts, text: You need to know the right people.}
      - {id: just-sold, text: You must get it from whoever just bought the last one.}
      - {id: inferior, text: There is only a poorer version.}

  - id: hard-words
    name: Hard Words
    deed: cow {someone}
    text: Threaten violence, and mean it.
    roll: {stats: [might]}
    target: other
    outcomes:
      strong: {text: They comply or face what you promised.}
      weak: {text: They look for a way out., effects: [{do: choose, chooser: target}]}
    options:
      - {id: get-away, text: They clear out of your path.}
      - {id: dig-in, text: They dig in somewhere secure.}
      - {id: near-enough, text: They offer nearly what you want.}
      - {id: back-off, text: They slowly back off.}
      - {id: talk, text: "They talk: the truth, or what you hope to hear."}

  - id: hold-on
    name: Hold On
    deed: hold on
    text: Cling to life while you are dying.
    statuses: [dying]
    roll: {stats: [might]}
    outcomes:
      strong: {text: You are stable., effects: [{do: status, status: stable}]}
      weak:
        text: You are still dying, and your grip weakens.
        effects:
          - {do: modifier, label: Slipping away, lasts: ongoing, until: healed, move: hold-on, value: -1}
      miss: {text: You die., effects: [{do: status, status: dead}]}

  - id: live-dangerously
    name: Live Dangerously
    deed: come through the danger
    text: Act under danger or duress.
    roll: {stats: [heart]}
    outcomes:
      strong: {text: You do it.}
      weak: {text: "You falter. The GM offers a lesser result, a steep price or a dilemma."}

  - id: mend-wounds
    name: Mend Wounds
    deed: patch {someone} up
    text: Treat someone who is hurt, with a use of first aid.
    requires:
      - {when: {that: target-hurt}, code: target-not-hurt, why: Mend Wounds needs a living target who is hurt.}
    costs: [{do: use, item: first-aid}]
    roll: {stats: [spark]}
    outcomes:
      strong:
        text: Their worst wounds close.
        effects: [{do: heal, to: target, amount: worst-track}]
      weak:
        text: Their worst wounds are patched, but may open again before a full rest.
        effects: [{do: heal, to: target, amount: worst-track, masked: true}]

  - id: pluck-heartstrings
    name: Pluck Heartstrings
    deed: talk {someone} round
    text: Persuade with promises or lies.
    roll: {stats: [grace]}
    target: other
    outcomes:
      strong:
        text: >-
          An NPC agrees in return for a promise of their choosing, which you may later break.
          A player character marks XP for complying, and must Live Dangerously to refuse.
        effects: [{do: choose, list: reply, chooser: target, when: {that: target-is-character}}]
      weak:
        text: >-
          An NPC wants a promise of their choosing, and proof of it now.
          With a player character, pick the carrot or the stick.
        effects: [{do: choose, when: {that: target-is-character}}]
    options:
      - id: carrot
        text: They mark XP if they comply.
        effects: [{do: choose, list: reply, chooser: target}]
      - {id: stick, text: They must Live Dangerously to refuse.}
      - {id: comply, list: reply, text: "You comply, and mark XP.", effects: [{do: xp, to: target}]}
      - {id: refuse, list: reply, text: You refuse.}

  - id: protect-target
    name: Protect Target
    deed: stand guard over {someone}
    text: Defend someone or something from attack. The hold is yours while you keep guard.
    roll: {stats: [heart]}
    outcomes:
      strong: {text: You stand firm., effects: [{do: hold, amount: 3}]}
      weak: {text: You can stop one blow., effects: [{do: hold, amount: 1}]}
    options: &protecting
      - {id: redirect, text: Take an attack yourself.}
      - id: halve
        text: Halve an attack.
        effects: [{do: modifier, to: ally, label: Protected, applies: harm, percent: 50, until: scene}]
      - id: opening
        text: Give an ally +1 forward to Exchange Blows with the attacker.
        effects: [{do: modifier, to: target, label: Opening, move: exchange-blows, value: 1}]

  - id: take-cover
    name: Take Cover
    deed: take cover
    text: Keep out of danger.
    roll: {stats: [spark]}
    outcomes:
      strong: {text: You are all but out of danger.}
      weak: {text: Only stray harm can reach you.}
      miss: {text: "Move now, or be harmed."}

  - id: whats-going-on
    name: What's Going On
    deed: work out what was going on
    text: Investigate.
    roll: {stats: [spark]}
    outcomes:
      strong:
        text: Ask three questions, and take +1 when you act on the answers.
        effects:
          - {do: choose, count: 3}
          - &acting-on-answers
            do: modifier
            label: Acting on answers
            lasts: ongoing
            until: scene
            situation: acting-on-answers
            value: 1
            stacks: false
      weak:
        text: Ask one question, and take +1 when you act on the answer.
        effects: [{do: choose}, *acting-on-answers]
    options:
      - {id: happened, text: "What went on here lately?"}
      - {id: about-to-happen, text: "What comes next?"}
      - {id: lookout, text: "What do I need to watch for?"}
      - {id: useful, text: "Is anything here worth having or using?"}
      - {id: in-control, text: "Who holds the reins?"}
      - {id: not-as-it-seems, text: "What is fooling me?"}
      - {id: wants, text: "What are they after?"}
      - {id: vulnerable, text: "What weakness of theirs could I use?"}
      - {id: best-way, text: "How do I best get in, out or past?"}
      - {id: biggest-threat, text: "What here most endangers me, us or anyone?"}

  # Special moves

  - id: harm-move
    name: Harm Move
    kind: special
    text: Roll the harm that you last suffered. High is bad.
    statuses: [active, dying, stable]
    requires:
      - {when: {that: harm-to-roll}, code: no-harm-to-roll, why: The Harm Move is rolled once for each harm above 0.}
    roll: {harm: true, xp_on_miss: false}
    outcomes:
      strong: {text: It is bad., effects: [{do: choose}]}
      weak: {text: It rattles you., effects: [{do: choose, list: minor}]}
      miss: {text: Nothing more comes of it.}
    options:
      - id: out-of-action
        text: "You are out of the action: senseless, pinned, raving or terrified."
        # Not a debility, which would take days of rest to lose.
        effects: [{do: modifier, label: Out of action, lasts: ongoing, until: scene, stacks: false}]
      - {id: worse, text: "Take 1 more harm, past armour.", effects: [{do: harm, amount: 1}]}
      - {id: debility, text: Describe a lasting injury., needs: [text], effects: [{do: debility}]}
      - {id: two-minor, text: Take two lesser setbacks., effects: [{do: choose, list: minor, count: 2}]}
      - {id: lose-footing, list: minor, text: You stumble.}
      - {id: lose-grip, list: minor, text: You drop what you hold.}
      - {id: lose-track, list: minor, text: Someone or something slips out of sight.}
      - {id: miss-something, list: minor, text: Something important gets past you.}

  - id: help-or-hinder
    name: Help or Hinder
    deed: sway {someone}'s luck
    kind: special
    text: Help or hinder someone you have a bond with, on a roll just made or on their next.
    target: other-character
    requires:
      - {when: {that: bond-with-target}, code: no-bond, why: Help or Hinder needs a bond with the target.}
    roll: {bond: true}
    outcomes:
      strong: {text: You make a difference., effects: [{do: choose}]}
      weak: {text: "You make a difference, and risk danger, payback or a price.", effects: [{do: choose}]}
    options:
      - {id: help, text: They take +1., effects: [{do: adjust-roll, value: 1}]}
      - {id: hinder, text: They take -2., effects: [{do: adjust-roll, value: -2}]}

  - id: rest-and-relaxation
    name: Rest and Relaxation
    deed: rest
    kind: special
    text: Spend days idle, safe and comfortable.
    statuses: [active, stable]
    inputs:
      - {id: days, text: How long you rest., min: 1, default: 1}
      - {id: debilities, type: debilities, text: "Those to recover from, in order: one per 3 days, or per 2 with a healer."}
    outcome:
      text: You are back to full health.
      effects:
        - {do: heal, amount: full}
        - {do: unmask}
        - {do: cure, input: debilities, count: {input: days, per: 3}, unless: {situation: healer}}
        - {do: cure, input: debilities, count: {input: days, per: 2}, when: {situation: healer}}

  - id: end-of-session
    name: End of Session
    kind: special
    procedure: end-of-session
    text: Resolve one bond if the other agrees, then answer the group's questions for XP.

  - id: level-up
    name: Level Up
    kind: special
    procedure: level-up
    text: In downtime, pay your level + 7 XP for a level and an advancement.

  - id: save-legacy
    name: Save Legacy
    kind: special
    procedure: save-legacy
    text: In a town, make your present level the one that you respawn at.

  - id: respawn
    name: Respawn
    kind: special
    procedure: respawn
    text: Wake in your last town at your saved level, with no XP and no unsaved advancements.

  # Tamer

  - id: soother
    name: Soother
    deed: calm {a creature}
    kind: class
    text: Calm a mundane creature.
    roll: {stats: [grace]}
    outcomes:
      strong:
        text: It calms, and is ready to be charmed.
        effects: [{do: modifier, move: charm-creature, value: 1}]
      weak: {text: It calms.}

  - id: best-friend
    name: Best Friend
    kind: class
    text: Pick one more option on Charm Creature, even on a miss.
    passives: [{gives: extra-option, move: charm-creature}]

  - id: diplomacy
    name: Diplomacy
    deed: reason with {a magical creature}
    kind: class
    text: Calm a magical creature.
    roll: {stats: [heart]}
    outcomes:
      strong: {text: "It calms, at little harm to you."}
      weak: {text: "It calms, at great harm to you."}

  - id: once-more
    name: Once More
    deed: call {a creature} back
    kind: class
    text: Call a mundane creature nearby that you charmed recently.
    roll: {stats: [grace]}
    outcomes:
      strong: {text: It sets out at once.}
      weak: {text: It comes after a while.}

  - id: pack-mentality
    name: Pack Mentality
    kind: class
    text: Charm Creature works on a whole group.

  # Rogue

  - id: backstab
    name: Backstab
    deed: catch {a foe} unawares
    kind: class
    text: Attack unseen.
    roll: {stats: [might]}
    target: other
    outcomes:
      strong:
        text: They never see it coming.
        effects: [{do: choose, count: 2}]
        afterwards: &backstab
          - {do: damage}
          - {do: expose, value: 1, when: {chosen: break-defences}}
      weak: {text: The blow lands., effects: [{do: choose}], afterwards: *backstab}
    options:
      - {id: stay-hidden, text: You stay hidden.}
      - {id: significant-harm, text: You deal 1 more harm., damage: {plus: 1}}
      - {id: break-defences, text: They suffer 1 more from later harm.}

  - id: larceny
    name: Larceny
    deed: pull off a sly job
    kind: class
    text: Pick a pocket or a lock, cheat, or disarm a trap.
    roll: {stats: [grace]}
    outcomes:
      strong: {text: You do it cleanly.}
      weak: {text: "You do it, and pick from what the GM offers.", effects: [{do: choose}]}
    options:
      - {id: suspicion, text: You raise suspicion.}
      - {id: danger, text: You land in danger.}
      - {id: cost, text: It costs you something.}

  - id: underdog
    name: Underdog
    kind: class
    text: You have +1 armour against overwhelming odds.
    passives: [{gives: armour, value: 1, situation: overwhelming-odds}]

  - id: trap-sense
    name: Trap Sense
    deed: check for traps
    kind: class
    reconstructed: true
    text: Look a place over for traps. Each hold buys an answer.
    roll: {stats: [grace]}
    outcomes:
      strong: {text: Little escapes you., effects: [{do: hold, amount: 3}]}
      weak: {text: Something catches your eye., effects: [{do: hold, amount: 1}]}
    options:
      - {id: trap-here, text: "Is this place trapped, and what sets it off?"}
      - {id: trap-effect, text: "What would the trap do?"}
      - {id: else-hidden, text: "Is anything else concealed?"}

  # Mage

  - id: cantrips
    name: Cantrips
    deed: work a small magic
    kind: class
    text: Work a tiny magic.
    roll: {stats: [grace]}
    outcomes:
      strong: {text: It works.}
      weak: {text: "It works, with a drawback."}

  - id: blood-magic
    name: Blood Magic
    deed: make a creature through sacrifice
    kind: class
    text: Make a magical creature through a great sacrifice of life. Describe it first.
    roll: {}
    outcomes:
      strong:
        text: It lives. You pick one flaw, and the GM another.
        effects: [{do: choose, then: {chooser: gm}}]
      weak:
        text: It lives. You pick two flaws, and the GM another.
        effects: [{do: choose, count: 2, then: {chooser: gm}}]
    options:
      - {id: not-enough, text: The sacrifice is not enough.}
      - {id: flawed, text: The creature is flawed.}
      - {id: disloyal, text: The creature is not loyal to you.}
      - {id: mundane, text: The creature has no magic.}

  - &spell
    id: elemental-magic
    name: Elemental Magic
    deed: command the elements
    kind: class
    reconstructed: true
    text: Command the elements.
    roll: {stats: [spark]}
    outcomes:
      strong: {text: The magic obeys., effects: [{do: choose, count: 3}]}
      weak: {text: The magic strains against you., effects: [{do: choose, count: 2}]}
    options:
      - {id: unhurt, text: It does not hurt you.}
      - {id: full-effect, text: It has its full effect.}
      - {id: allies-safe, text: It spares your allies.}
      - {id: unnoticed, text: It goes unnoticed.}

  - {<<: *spell, id: illusion-magic, name: Illusion Magic, deed: weave an illusion, text: Deceive the senses.}

  - {<<: *spell, id: nature-magic, name: Nature Magic, deed: call on nature, text: Call on living things.}

  # Bard

  - id: bardic-lore
    name: Bardic Lore
    deed: recall an old tale
    kind: class
    text: Recall an old tale.
    roll: {stats: [grace]}
    outcomes:
      strong: {text: It holds something useful.}
      weak: {text: It holds something merely interesting.}

  - id: carouse
    name: Carouse
    deed: make a night of it
    kind: class
    text: Back in civilisation after a success, spend 1 barter on a celebration.
    costs: [{do: barter, amount: -1}]
    roll: {stats: [grace]}
    outcomes:
      strong: {text: A night to remember., effects: [{do: choose, count: 3}]}
      weak: {text: "A good night, mostly.", effects: [{do: choose, count: 2}]}
    options:
      - {id: befriend, text: You make a useful friend.}
      - {id: opportunity, text: You hear of an opportunity.}
      - {id: information, text: You learn something worth knowing.}
      - {id: no-trouble, text: You stay out of trouble.}

  - id: shout
    name: Shout
    deed: shout {a foe} down
    kind: class
    text: Use your voice as a weapon.
    roll: {stats: [grace]}
    outcomes:
      strong: {text: The air shakes., effects: [{do: choose, count: 3}]}
      weak: {text: Your voice carries., effects: [{do: choose, count: 2}]}
    options:
      - {id: knock-back, text: They are thrown back.}
      - {id: knock-down, text: They are knocked down.}
      - {id: some-harm, text: They take some harm.}
      - {id: no-collapse, text: Nothing collapses.}

  # Warrior

  - id: customized
    name: Customized
    kind: class
    text: You carry a weapon made for you alone.
    builds:
      name: Customized Weapon
      harm: 2
      parts:
        - id: base
          options: [{id: sword}, {id: spear}, {id: axe}, {id: hammer}, {id: flail}, {id: staff}, {id: bow}]
        - id: range
          options: [{id: breath}, {id: touch}, {id: close}, {id: reach}, {id: near}, {id: far}]
        - id: enhancements
          count: 2
          options:
            - {id: sharp, text: Ignores armour., ignores_armour: true}
            - {id: serrated, text: 1 more harm., harm: 1}
            - {id: hooked, text: Messy., tags: [messy]}
            - {id: huge, text: Forceful., tags: [forceful]}
            - {id: versatile, text: Has a second range., widens: range}
        - id: look
          optional: true
          options: [{id: ancient}, {id: unblemished}, {id: ornate}, {id: blood-stained}, {id: sinister}]

  - id: merciless
    name: Merciless
    kind: class
    text: You deal 1 more harm.
    passives: [{gives: damage, value: 1}]

  - id: press-the-advantage
    name: Press the Advantage
    kind: class
    text: An aggressive Follow Up may roll Might.
    passives: [{gives: other-stat, move: follow-up, stat: might}]

  - id: rampage
    name: Rampage
    deed: wreck the place
    kind: class
    text: Wreck something.
    roll: {stats: [might]}
    outcomes:
      strong: {text: It comes apart as you intend., effects: [{do: choose, count: 3}]}
      weak: {text: It comes apart., effects: [{do: choose, count: 2}]}
    options:
      - {id: quick, text: It is over quickly.}
      - {id: nothing-valuable, text: Nothing valuable breaks.}
      - {id: quiet, text: It makes little noise.}
      - {id: fixable, text: It can be fixed afterwards.}

  # Guardian

  - id: detect-monsters
    name: Detect Monsters
    deed: sense for monsters
    kind: class
    text: Sense a creature of the Night or the Under nearby.
    outcome: {text: Ask one question about it., effects: [{do: choose}]}
    options:
      - {id: distance, text: "How close is it?"}
      - {id: direction, text: "Which way is it?"}
      - {id: strength, text: "How does its strength compare with ours?"}

  - id: field-medic
    name: Field Medic
    kind: class
    text: You Mend Wounds without first aid.
    passives: [{gives: waive-costs, move: mend-wounds}]

  - id: hold-the-line
    name: Hold the Line
    deed: hold the line
    kind: class
    text: Guard the whole group and stay out of the fighting. Attacking ends the hold.
    roll: {stats: [heart]}
    outcomes:
      strong: {text: Nothing gets past you., effects: [{do: hold, amount: 5}]}
      weak: {text: You hold for now., effects: [{do: hold, amount: 3}]}
    options: *protecting
    amend:
      - move: exchange-blows
        outcomes: &line-broken
          strong: &let-go {effects: [{do: change, path: hold.hold_the_line, to: 0}]}
          weak: *let-go
          miss: *let-go
      - {move: backstab, outcomes: *line-broken}

  # Pilgrim

  - id: wanderer
    name: Wanderer
    kind: class
    text: You set out with nothing but clothes and a stick. Friendly settlements shelter you for free.
    at_creation: {budget: 0, gear: [clothes, walking-stick]}

  - id: adventure
    name: Adventure
    deed: lead the journey
    kind: class
    text: Lead a great journey.
    roll: {stats: [unity]}
    outcomes:
      strong: {text: The road is kind., effects: [{do: choose, count: 3}]}
      weak: {text: The road is long., effects: [{do: choose, count: 2}]}
    options:
      - {id: quickly, text: You arrive quickly.}
      - {id: safely, text: You arrive safely.}
      - {id: unnoticed, text: You arrive unnoticed.}
      - {id: no-waste, text: You waste no supplies.}

  - id: ward-off
    name: Ward Off
    deed: ward {a threat} off
    kind: class
    reconstructed: true
    text: Keep a threat at bay.
    roll: {stats: [heart]}
    outcomes:
      strong: {text: It recoils., effects: [{do: choose, count: 2}]}
      weak: {text: It hesitates., effects: [{do: choose}]}
    options:
      - {id: allies-safe, text: Your allies are safe.}
      - {id: self-safe, text: You are safe.}
      - {id: it-leaves, text: "It leaves, for the time being."}

  - id: face-the-beast
    name: Face the Beast
    deed: face {the beast} down
    kind: class
    reconstructed: true
    text: Stand against a beast.
    roll: {stats: [heart]}
    outcomes:
      strong: {text: You master it., effects: [{do: choose, count: 3}]}
      weak: {text: You hold your ground., effects: [{do: choose, count: 2}]}
    options:
      - {id: significant-harm, text: It takes significant harm.}
      - {id: minimal-harm, text: You take minimal harm.}
      - {id: scare-off, text: "You scare it off, for the time being."}
      - {id: allies-safe, text: Your allies are safe.}

  # Smith

  - id: blacksmith
    name: Blacksmith
    deed: work the forge
    kind: class
    text: Turn other items into simple armour or weapons.
    outcome: {text: You forge it. Trade the gear on your sheet.}

  - id: blueprints
    name: Blueprints
    deed: draw up a design
    kind: class
    text: Draw up a design for something large, to build or to sell.
    roll: {stats: [spark]}
    outcomes:
      strong: {text: A fine design., effects: [{do: choose, count: 3}]}
      weak: {text: A workable design., effects: [{do: choose, count: 2}]}
    options:
      - {id: sellable, text: It is worth 1 barter., effects: [{do: gain, item: simple-blueprint}]}
      - {id: detailed, text: Take +1 forward to Build., effects: [{do: modifier, move: build, value: 1}]}
      - {id: cheap, text: It is cheap to build.}
      - {id: vehicle, text: It is a vehicle.}

  - id: build
    name: Build
    deed: build something
    kind: class
    reconstructed: true
    text: Build something.
    roll: {stats: [spark]}
    outcomes:
      strong: {text: Fine work., effects: [{do: choose, count: 3}]}
      weak: {text: It will do., effects: [{do: choose, count: 2}]}
    options:
      - {id: fast, text: It is done fast.}
      - {id: sturdy, text: It is sturdy.}
      - {id: repairable, text: It is easy to repair.}
      - {id: secret, text: It stays secret.}

  - id: salvage
    name: Salvage
    deed: salvage a part
    kind: class
    text: Pull a part out of something.
    roll: {stats: [might]}
    outcomes:
      strong: {text: It comes out whole.}
      weak: {text: It comes out damaged; the GM says how.}

  # Captain

  - id: challenge
    name: Challenge
    deed: beat {the enemy's leader} in a duel
    kind: class
    text: Duel an enemy leader.
    roll: {stats: [might]}
    outcomes:
      strong: {text: "You win with little harm, and their force leaves or falls to infighting."}
      weak: {text: "You win, after a fashion.", effects: [{do: choose}]}
    options:
      - {id: barely-win, text: It nearly kills you.}
      - {id: they-dont-care, text: The duel settles nothing.}

  - id: strategist
    name: Strategist
    kind: class
    text: After time spent with your allies beforehand, Epic Battle may roll Unity.
    passives: [{gives: other-stat, move: epic-battle, stat: unity}]

  - id: tactical-retreat
    name: Tactical Retreat
    deed: lead a retreat
    kind: class
    text: Lead your allies out of a battle that is too much for you.
    manual: The player picks which gear is lost, and drops it from the sheet.
    roll: {stats: [unity]}
    outcomes:
      strong: {text: "You get away, and give up one thing.", effects: [{do: choose}]}
      weak: {text: "You get away, and give up two things.", effects: [{do: choose, count: 2}]}
    options:
      - {id: allies, text: Your allies are left behind.}
      - {id: objective, text: You abandon the objective.}
      - {id: half-gear, text: You lose half your gear or more.}
      - {id: trail, text: You can be followed.}

  - id: charge
    name: Charge
    deed: lead a charge
    kind: class
    reconstructed: true
    text: Lead an assault.
    roll: {stats: [might]}
    outcomes:
      strong: {text: "It works, at no cost."}
      weak: {text: "It works, at a price.", effects: [{do: choose}]}
    options:
      - {id: great-harm, text: You take great harm.}
      - {id: allies-harmed, text: Your allies take some harm.}
      - {id: great-danger, text: You end up in great danger.}

  # Cleric

  - id: detect-magic
    name: Detect Magic
    deed: sense the magic at work
    kind: class
    text: Sense a spell nearby.
    roll: {stats: [spark]}
    outcomes:
      strong: {text: You learn its kind and its purpose.}
      weak: {text: You learn its kind.}

  - id: anti-magic
    name: Anti-Magic
    deed: turn a spell aside
    kind: class
    text: Set your faith against a spell. Name the kind of magic.
    roll: {stats: [spark]}
    outcomes:
      strong: {text: The spell breaks on your ward., effects: [{do: choose, count: 2}]}
      weak: {text: Your ward barely holds., effects: [{do: choose}]}
    options:
      - {id: shield-others, text: You soften what it does to others.}
      - {id: shield-self, text: You greatly soften what it does to you.}
      - {id: unnoticed, text: Nobody notices.}

  - id: guidance
    name: Guidance
    deed: ask for guidance
    kind: class
    text: Once a scene, ask for guidance.
    requires:
      - {unless: {marked: guided}, code: once-per-scene, why: Guidance comes once a scene.}
    outcome:
      text: The GM gives you useful knowledge.
      effects: [{do: mark, id: guided, until: scene}]

  - id: bless
    name: Bless
    deed: bless {someone}
    kind: class
    reconstructed: true
    text: Bless someone for the scene.
    roll: {stats: [unity]}
    outcomes:
      strong:
        text: The blessing takes hold.
        effects: [{do: choose, count: 3}]
        afterwards: &strain
          - do: modifier
            unless: {chosen: no-strain}
            label: Strain
            lasts: ongoing
            until: scene
            class: cleric
            value: -1
      weak: {text: The blessing flickers but holds., effects: [{do: choose, count: 2}], afterwards: *strain}
    options:
      - id: stat-boost
        text: They take +1 ongoing to a stat.
        needs: [stat]
        effects: [{do: modifier, to: target, lasts: ongoing, until: scene, stat: chosen, value: 1}]
      - id: harm-boost
        text: They deal 1 more harm.
        effects: [{do: modifier, to: target, lasts: ongoing, until: scene, applies: damage, value: 1}]
      - {id: no-strain, text: It does not strain you.}
      - {id: unnoticed, text: Nobody notices.}
