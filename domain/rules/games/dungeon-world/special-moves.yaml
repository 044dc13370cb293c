situations:
  - {id: dropped-weight, text: You have just dropped at least 1 weight.}
  - {id: sure-guide, text: "You are an elf ranger in the wilds, or the target is a tracker who leads the way."}
  - {id: readily-available, text: What you want is on common sale here.}
  - {id: with-a-healer, text: A healer cares for you.}
  - {id: generous-pay, text: You offer generous pay.}
  - {id: open-purpose, text: You say what the venture is.}
  - {id: share-of-loot, text: You offer a share of what you find.}
  - {id: good-reputation, text: Your name counts for something here.}

moves:
  - id: deal-damage
    name: Deal Damage
    kind: special
    text: Roll your damage when the story calls for it and no other move does.
    target: other
    outcome: {text: You deal your damage., effects: [{do: damage}]}

  - id: last-breath
    name: Last Breath
    deed: cheat Death
    kind: special
    text: At 0 HP, see past the Black Gates as the GM describes them, and roll with nothing added.
    statuses: [dying]
    roll: {modifiers: false, add: "if(has(situations, 'scales-of-life-and-death'), 1, 0)"}
    outcomes:
      strong: {text: "You live, in a bad way.", effects: &stable [{do: status, status: stable}]}
      weak: {text: Death names a bargain., effects: [{do: choose, blocks: true}]}
      miss: {text: "Death has claimed you, and the GM says when.", effects: [{do: choose, list: fate, chooser: gm, blocks: true}]}
    options:
      - {id: accept, text: "Accept, and be stable.", effects: *stable}
      - {id: refuse, text: "Refuse, and die.", effects: &dead [{do: status, status: dead}]}
      - {id: now, list: fate, text: They die now., effects: *dead}
      - {id: soon, list: fate, text: They linger a little., effects: *stable}

  - id: encumbrance
    name: Encumbrance
    kind: class
    granted: weight > load
    text: Over your load, you take -1. More than 2 over, drop at least 1 weight before a roll, or it fails.
    passives:
      - {gives: roll, value: -1}
      - {gives: roll, value: -30, when: "weight > load + 2 and not has(situations, 'dropped-weight')"}

  - id: make-camp
    name: Make Camp
    kind: special
    text: Eat a ration and sleep some hours, setting a watch if there is danger. A priest in your hire, as the target, adds their skill.
    statuses: [active, stable]
    costs: [{do: use, tag: ration}]
    outcome:
      text: "You heal half your maximum HP, and may level up."
      effects: [{do: heal, amount: max_health / 2 + target.priest}, &rested {do: mark, id: rested, until: scene}]

  - id: take-watch
    name: Take Watch
    deed: rouse the camp
    kind: special
    text: Something nears the camp on your watch.
    roll: {stats: [wis]}
    outcomes:
      strong: {text: "The camp is up and ready, and all take +1 forward.", effects: [{do: modifier, to: party, value: 1}]}
      weak: {text: "The camp is up with arms and armor, and nothing more."}
      miss: {text: It takes you by surprise.}

  - id: undertake-a-perilous-journey
    name: Undertake a Perilous Journey
    deed: see the party through hostile country
    kind: special
    text: Cross hostile land to a place that you know of. Trailblazer, scout and quartermaster each roll, one job apiece. A job that nobody takes counts as a 6.
    inputs:
      - {id: job, type: one-of, from: [trailblazer, scout, quartermaster]}
      - {id: rations, text: "The distance, if a tracker leads.", min: 1, max: 100, default: 1}
    requires:
      - when: not has(situations, 'sure-guide') or has(moves, 'elf-ranger') or target.tracker > input.rations
        why: A sure guide is an elf ranger, or a tracker whose skill is above the distance in rations.
    roll: {stats: [wis], skip: {situation: sure-guide, band: strong}}
    outcomes:
      strong:
        text: A trailblazer saves time (the GM says how much), a scout surprises any trouble, and a quartermaster saves a ration.
        effects: [{do: mark, to: party, id: provisioned, until: session, when: "input.job == 'quartermaster'"}]
      weak: {text: "The usual time and the usual rations, and neither side is surprised."}

  - id: mark-rations
    name: Mark Rations
    kind: special
    text: Eat what a journey takes, less one after a quartermaster's 10+.
    inputs: [{id: rations, min: 1, max: 100, default: 1}]
    costs: [{do: use, tag: ration, count: "input.rations - if(has(marks, 'provisioned'), 1, 0)"}]
    outcome:
      text: You are fed.
      effects: [{do: change, path: marks, remove: [provisioned], when: "has(marks, 'provisioned')"}]

  - id: level-up
    name: Level Up
    kind: special
    procedure: level-up
    text: In downtime, pay your level + 7 XP for a level, an advanced move and +1 to a score, up to 18. A spellbook gains a spell.

  - id: end-of-session
    name: End of Session
    kind: special
    procedure: end-of-session
    text: Resolve one bond, if its other player agrees, for 1 XP and a new bond. Then your alignment and the group's three questions give 1 XP each.

  - id: carouse
    name: Carouse
    deed: throw a fine party
    kind: special
    text: Celebrate a triumph for 100 coin. Each further 100 adds +1.
    inputs: [{id: extra, text: Further hundreds of coin., max: 100, default: 0}]
    costs: [{do: change, path: barter, by: -100 - 100 * input.extra}]
    roll: {add: input.extra}
    outcomes:
      strong: {text: Pick three., effects: [{do: choose, count: 3}]}
      weak: {text: Pick one., effects: [{do: choose}]}
      miss: {text: "Pick one, and the night runs wild.", effects: [{do: choose}]}
    options:
      - {id: friend, text: You make a friend worth having.}
      - {id: rumors, text: You get wind of an opportunity.}
      - {id: information, text: You learn something of use.}
      - {id: unentangled, text: "Nobody snares, bewitches or cheats you."}

  - id: supply
    name: Supply
    deed: find a seller
    kind: special
    text: Look for something rare or magical to buy. Common goods need no roll. Pay as you add the gear.
    roll: {stats: [cha], skip: {situation: readily-available, band: strong}}
    outcomes:
      strong: {text: It is for sale at a fair price.}
      weak: {text: "Pay over the odds, or make do with something like it."}

  - id: recover
    name: Recover
    kind: special
    text: Rest in safety and comfort. A day restores all HP, and every three days clear a debility, or every two with a healer.
    statuses: [active, stable]
    inputs:
      - {id: days, min: 1, max: 365, default: 1}
      - {id: debilities, type: debilities, text: Those to clear.}
    outcome:
      text: You are rested.
      effects:
        - {do: heal, amount: full}
        - do: cure
          input: debilities
          required: true
          count: input.days / if(has(situations, 'with-a-healer'), 2, 3)
          when: input.days >= if(has(situations, 'with-a-healer'), 2, 3)
        - *rested

  - id: recruit
    name: Recruit
    deed: find help for hire
    kind: special
    text: Put out word for hirelings. Generous pay, an open purpose, a share of the loot and a good name each add +1.
    roll:
      add: >-
        if(has(situations, 'generous-pay'), 1, 0) + if(has(situations, 'open-purpose'), 1, 0)
        + if(has(situations, 'share-of-loot'), 1, 0) + if(has(situations, 'good-reputation'), 1, 0)
    outcomes:
      strong: {text: "Several able people apply. Hire whom you like, or nobody, freely."}
      weak: {text: Someone not quite right applies., effects: [{do: choose}]}
      miss: {text: Someone unfit but well connected insists on coming., effects: [{do: choose}]}
    options:
      - {id: hire, text: "Take them, and what comes of it."}
      - {id: turn-away, text: "Refuse them, for -1 forward to Recruit.", effects: [{do: modifier, value: -1, move: recruit}]}

  - id: outstanding-warrants
    name: Outstanding Warrants
    deed: come back to town
    kind: special
    text: Come back to a settlement where you made trouble.
    roll: {stats: [cha]}
    outcomes:
      strong: {text: Everyone knows you and what you did.}
      weak: {text: "Everyone knows you, and there is a snag.", effects: [{do: choose, chooser: gm}]}
    options:
      - {id: warrant, text: The law wants to arrest you.}
      - {id: bounty, text: There is a bounty on you.}
      - {id: dear-one, text: Someone you care for is suffering for what you did.}

  - id: bolster
    name: Bolster
    kind: special
    text: Give your spare time to study or practice. A week or two earns 1 preparation, and a month or more earns 3.
    inputs: [{id: weeks, min: 1, max: 520, default: 1}]
    outcome:
      text: You gain preparation.
      effects: [{do: change, path: preparation, by: "if(input.weeks >= 4, 3, 1)"}]

  - id: spend-preparation
    name: Spend Preparation
    kind: class
    granted: preparation > 0
    text: Pay 1 preparation for +1 on a roll of yours, once a roll.
    target: own-play
    outcome:
      text: Your roll gains +1.
      effects: [{do: adjust-roll, value: 1, once: true, costs: [{do: change, path: preparation, by: -1}]}]
