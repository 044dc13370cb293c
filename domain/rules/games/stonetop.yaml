# yaml-language-server: $schema=../../../openapi/ruleset.schema.json
id: stonetop
version: 2
name: Stonetop
text: Heroes of a small village on the edge of the wild.
source:
  title: Stonetop
  author: Jeremy Strandberg
  note: >-
    The core mechanics only, in Scribe's wording. Playbook moves, most expedition moves, followers
    and the steading's moves are not here: add what your table uses with `extends`.

stats:
  - {id: str, name: Strength}
  - {id: dex, name: Dexterity}
  - {id: con, name: Constitution}
  - {id: int, name: Intelligence}
  - {id: wis, name: Wisdom}
  - {id: cha, name: Charisma}

creation:
  arrays: [[2, 1, 1, 0, 0, -1]]

health:
  tracks: [{id: health, max: 18}]

# The steading
attributes:
  - {id: fortunes, name: Fortunes, text: The village's luck and spirits., per: campaign, min: -1, max: 3, start: 1}
  - {id: surplus, name: Surplus, text: Food and goods put by., per: campaign, min: 0, start: 1}
  - {id: size, name: Size, per: campaign, type: one-of, options: [hamlet, village, town, city], start: village}
  - {id: population, name: Population, text: Able hands for a place of its size., per: campaign, min: -1, max: 3, start: 0}
  - {id: prosperity, name: Prosperity, text: What it can make and trade for., per: campaign, min: -1, max: 3, start: 0}
  - {id: defenses, name: Defenses, text: How well it can fight., per: campaign, min: -1, max: 3, start: 0}
  - id: steading-debilities
    name: Steading Debilities
    text: While it is lacking, its Prosperity counts for 1 less.
    per: campaign
    type: set
    options: [diminished, lacking, malcontent]

debilities:
  - {id: weakened, name: Weakened, passives: [{gives: roll, mode: disadvantage, stats: [str, dex]}]}
  - {id: dazed, name: Dazed, passives: [{gives: roll, mode: disadvantage, stats: [int, wis]}]}
  - {id: miserable, name: Miserable, passives: [{gives: roll, mode: disadvantage, stats: [con, cha]}]}

situations:
  - {id: acting-on-answers, text: You act on what you learned by seeking insight.}
  - {id: easy-shot, text: Nothing makes the shot hard.}
  - {id: peaceful, text: The night is quiet and comfortable.}

levels:
  base_cost: 6
  cost_per_level: 2
  requires:
    - {when: {that: in-town}, code: not-in-town, why: Levelling up needs downtime at home.}
    - {when: {that: downtime}, code: no-downtime, why: Levelling up needs a scene with downtime.}

advancements:
  - {id: new-move, name: A new move, gives: move-or-note}

questions:
  - {id: instinct, personal: true, text: "Did you show your instinct, or fight it?"}
  - {id: relationship, personal: true, text: "Did one of your relationships change?"}
  - {id: learned, text: "Do we understand the world better?"}
  - {id: threat, text: "Did we put an end to a threat?"}
  - {id: standing, text: "Do our neighbours think better of us?"}
  - {id: improved, text: "Is the village better off?"}

classes:
  - {id: blessed, name: Blessed, health: 18, damage: d6}
  - {id: fox, name: Fox, health: 16, damage: d8}
  - {id: heavy, name: Heavy, health: 20, damage: d10}
  - {id: judge, name: Judge, health: 20, damage: d6}
  - {id: lightbearer, name: Lightbearer, health: 18, damage: d4}
  - {id: marshal, name: Marshal, health: 20, damage: d8}
  - {id: ranger, name: Ranger, health: 18, damage: d8}
  - {id: seeker, name: Seeker, health: 16, damage: d6}
  - {id: would-be-hero, name: Would-be Hero, health: 16, damage: d6, arrays: [[1, 0, 0, 0, 0, -1]]}

items:
  - {id: shield, name: Shield, armour_bonus: 1}
  - {id: supplies, name: Supplies, text: "Set `uses` to 4 plus the steading's prosperity.", uses: 4}

moves:
  - id: clash
    name: Clash
    deed: get the better of {a foe}
    text: Fight up close.
    target: other
    costs: &lose-readiness [{do: release, move: defend}]
    roll: {stats: [str]}
    outcomes:
      strong: {text: You deal your damage., effects: [{do: choose}], afterwards: [{do: damage}]}
      weak: {text: "You deal your damage, and suffer their attack.", afterwards: [{do: damage}]}
    options:
      - {id: avoid-attack, text: You avoid their attack.}
      - {id: strike-hard, text: "You deal 1d6 more, and suffer their attack.", damage: {dice: 1d6}}

  - id: defy-danger
    name: Defy Danger
    deed: come through the danger
    text: Act despite a threat, with whichever stat fits.
    roll: {stats: any}
    outcomes:
      strong: {text: You do it.}
      weak: {text: "You do less than you hoped, or it costs you."}

  - id: defend
    name: Defend
    deed: stand guard over {the others}
    text: Stand guard, or leap to protect. Readiness is lost when you attack, stop, or the threat ends.
    roll: {stats: [con]}
    outcomes:
      strong:
        text: Hold 3 Readiness, or 4 with a shield.
        effects:
          - {do: hold, amount: 3, unless: {wearing: shield}}
          - {do: hold, amount: 4, when: {wearing: shield}}
      weak:
        text: Hold 1 Readiness, or 2 with a shield.
        effects:
          - {do: hold, amount: 1, unless: {wearing: shield}}
          - {do: hold, amount: 2, when: {wearing: shield}}
    options:
      - {id: take-the-hit, text: Take an attack yourself.}
      - id: halve
        text: Halve an attack.
        effects: [{do: modifier, to: ally, label: Defended, applies: harm, percent: 50, until: scene}]
      - {id: draw-attention, text: Draw all attention to yourself.}
      - id: strike-back
        text: Deal your damage to an attacker, with disadvantage.
        effects: [{do: damage, mode: disadvantage}]

  - id: interfere
    name: Interfere
    deed: foil {someone}
    text: Foil another player character, with whichever stat fits.
    target: other-character
    roll: {stats: any}
    outcomes:
      strong: {text: They must press on or relent., effects: [{do: choose, chooser: target}]}
      weak:
        text: They must press on or relent, and you are exposed.
        effects: [{do: choose, chooser: target}]
    options:
      - id: press-on
        text: You carry on, with disadvantage.
        effects: [{do: modifier, to: target, mode: disadvantage}]
      - {id: relent, text: You give it up.}

  - id: know-things
    name: Know Things
    deed: recall something of use
    text: Draw on what you know.
    roll: {stats: [int]}
    outcomes:
      strong: {text: The GM tells you something that you can use.}
      weak: {text: The GM tells you something of interest.}

  - id: let-fly
    name: Let Fly
    deed: hit {a foe} from afar
    text: Shoot. An easy shot needs no roll.
    target: other
    costs: *lose-readiness
    roll: {stats: [dex], skip: {situation: easy-shot, band: strong}}
    outcomes:
      strong: {text: You deal your damage., afterwards: [{do: damage}]}
      weak: {text: "You deal your damage, at a price.", effects: [{do: choose}], afterwards: [{do: damage}]}
    options:
      - {id: deplete-ammo, text: You use up ammunition., when: {that: weapon-has-uses}, effects: [{do: use}]}
      - {id: wait, text: You have to wait for a clear shot.}
      - {id: reposition, text: You move into danger.}
      - {id: rush, text: "You rush it, and something goes wrong."}

  - id: persuade
    name: Persuade
    deed: talk {someone} round
    text: Press or tempt someone. Against a player character, roll only if their player allows it.
    target: other
    roll: {stats: [cha]}
    outcomes:
      strong:
        text: An NPC complies or shows the easiest way. A player character who refuses says what would work.
        effects: &reply [{do: choose, chooser: target, when: {that: target-is-character}}]
      weak:
        text: An NPC shows a costly way. A player character complies or refuses.
        effects: *reply
    options:
      - {id: comply, text: "You comply, and mark XP.", effects: [{do: xp, to: target}]}
      - {id: refuse, text: You refuse.}

  - id: seek-insight
    name: Seek Insight
    deed: get the measure of {things}
    text: Study a scene or a person.
    roll: {stats: [wis]}
    outcomes:
      strong:
        text: Ask three questions, and have advantage when you next act on the answers.
        effects:
          - {do: choose, count: 3}
          - &acting-on-answers
            do: modifier
            label: Acting on answers
            situation: acting-on-answers
            mode: advantage
            stacks: false
      weak:
        text: Ask one question, and have advantage when you next act on the answer.
        effects: [{do: choose}, *acting-on-answers]
    options:
      - {id: happened, text: "What went on here lately?"}
      - {id: about-to-happen, text: "What comes next?"}
      - {id: lookout, text: "What do I need to watch for?"}
      - {id: useful, text: "Is anything here worth having or using?"}
      - {id: in-control, text: "Who holds the reins?"}
      - {id: not-as-it-seems, text: "What is fooling me?"}

  - id: deaths-door
    name: Death's Door
    deed: turn back from death's door
    kind: special
    text: Face death while you are dying.
    statuses: [dying]
    roll: {}
    outcomes:
      strong: {text: "You are back at 1 health, and it has marked you.", effects: [{do: heal, amount: 1}]}
      weak: {text: You are stable., effects: &stable [{do: status, status: stable}]}
      miss: {text: The door stands open for you., effects: [{do: choose, blocks: true}]}
    options:
      - {id: last-move, text: "Make one last move, and die.", effects: [{do: status, status: dead}]}
      - {id: refuse, text: "Refuse to go, and be changed.", effects: *stable}
      - {id: bargain, text: "Strike a bargain, and be changed.", effects: *stable}

  - id: aid
    name: Aid
    deed: help {someone}
    text: Help someone before they roll, and share their risk.
    target: other
    outcome: {text: The GM says how it helps., effects: [{do: choose, chooser: gm}]}
    options:
      - {id: greater-effect, text: They can achieve more.}
      - {id: advantage, text: They have advantage., effects: [{do: modifier, to: target, mode: advantage}]}

  - id: burn-brightly
    name: Burn Brightly
    deed: burn brightly
    kind: special
    text: With enough XP to level, pay 2 XP for +1 on a roll that you just made.
    statuses: [active, dying, stable]
    target: own-play
    requires: &could-level
      - {when: {that: xp-to-level}, code: not-enough-xp, why: "Burn Brightly needs enough XP to level, not counting this roll's."}
    outcome:
      text: Your roll gains +1.
      effects: [{do: adjust-roll, value: 1, once: true, xp_cost: 2, requires: *could-level}]

  - id: recover
    name: Recover
    deed: catch their breath
    kind: special
    text: Spend a use of supplies to catch your breath and bind your wounds.
    statuses: [active, stable]
    inputs:
      - id: prosperity
        text: The steading's prosperity.
        min: -3
        max: 10
        default: 0
        usual: campaign.prosperity - if(has(campaign.steading_debilities, 'lacking'), 1, 0)
    requires:
      - {unless: {marked: recovered}, code: already-recovered, why: Recover works again only after more harm.}
    costs: [{do: use, item: supplies}]
    outcome:
      text: You regain 4 health plus prosperity.
      effects:
        - {do: heal, amount: {base: 4, input: prosperity}}
        - {do: mark, id: recovered, until: harmed}

  - id: make-camp
    name: Make Camp
    deed: make camp
    kind: special
    text: Spend a use of supplies and a night's rest.
    statuses: [active, stable]
    inputs:
      - {id: debilities, type: debilities, text: "The debility to clear, if you have several."}
    costs: [{do: use, item: supplies}]
    outcome:
      text: You wake the better for it.
      effects:
        - {do: choose}
        - {do: modifier, label: Peaceful night, mode: advantage, when: {situation: peaceful}}
    options:
      - {id: heal, text: Regain half your maximum health., effects: [{do: heal, amount: {sheet: max-health, per: 2}}]}
      - {id: clear-debility, text: Clear a debility., effects: [{do: cure, input: debilities, required: true}]}

  - id: convalesce
    name: Convalesce
    deed: convalesce
    kind: special
    text: Rest for days in safety and comfort.
    statuses: [active, stable]
    outcome:
      text: You regain all health and clear every debility.
      effects: [{do: heal, amount: full}, {do: cure}]

  - id: end-of-session
    name: End of Session
    kind: special
    procedure: end-of-session
    text: Answer your own questions and the group's for XP.

  - id: level-up
    name: Level Up
    kind: special
    procedure: level-up
    text: In downtime at home, pay 6 + twice your level in XP for a level and a new move.
