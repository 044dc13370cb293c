# yaml-language-server: $schema=../../../openapi/ruleset.schema.json
id: sword
version: 2
name: The Sword
text: >-
  Six stats, hard thresholds and natural-12 criticals. Near is a few steps, far is across a room or
  a field, and distant is the limit of sight; an area is everything within such a range.
source:
  title: The Sword, published on the Tharassa site
  note: >-
    Only the basic moves are at hand. Creation, health and levelling are Scribe's rulings.
    The mechanics are the game's and the wording is Scribe's.

stats:
  - {id: str, name: Strength}
  - {id: dex, name: Dexterity}
  - {id: con, name: Constitution}
  - {id: int, name: Intelligence}
  - {id: wis, name: Wisdom}
  - {id: cha, name: Charisma}

# In this game "advantage" is +1 forward, never a third die.
advantage_dice: false

creation:
  stat_range: {min: -3, max: 3}
  gear: [rations]

health:
  tracks: [{id: health, max: 20}]
  base: 6
  chosen: true

levels:
  base_cost: 7
  cost_per_level: 1
  requires:
    - {when: {marked: rested}, code: not-rested, why: Levelling up needs a good rest just before it.}

# A rest's chance to level ends with its scene, and sooner with these.
triggers:
  - name: The rest is over
    event: rolled
    when: has(marks, 'rested') and not (roll.move == 'make-camp' and roll.band == 'strong')
    effects: &rest-over [{do: change, path: marks, remove: [rested]}]
  - {name: One level a rest, event: leveled, effects: *rest-over}

advancements:
  - {id: growth, name: Growth}

items:
  - {id: rations, name: Rations, uses: 5, tags: [food]}

moves:
  - id: melee-attack
    name: Melee Attack
    deed: strike {a foe}
    text: Strike a foe who is ready for you.
    target: other
    roll:
      stats: [str]
      bands: &attack-bands
        - {id: miss, max: 6}
        - {id: weak, min: 7, max: 10}
        - {id: strong, min: 11}
        - {id: critical, natural: 12, min: 12}
    outcomes:
      weak:
        text: You hit, at a cost.
        effects: [{do: choose, list: costs}]
        afterwards: &melee-damage [{do: damage, unarmed: {stat: str}}]
      strong: {text: A clean hit., effects: [{do: choose}], afterwards: *melee-damage}
      critical: {text: A perfect strike., effects: [{do: choose, list: critical}], afterwards: *melee-damage}
    options:
      - {id: leave-opening, list: costs, text: They get an attack in.}
      - {id: lose-positioning, list: costs, text: You are cut off from an ally.}
      - {id: damage-weapon, list: costs, text: Your weapon is damaged or stuck.}
      - id: gain-advantage
        text: You or an ally take +1 forward.
        effects: &advantage [{do: modifier, to: ally, label: Advantage, value: 1}]
      - &terrible-harm {id: terrible-harm, text: Half as much damage again., damage: {percent: 150}}
      - {id: evade, text: You evade their attack.}
      - id: complete-advantage
        list: critical
        text: You and every ally in the scene take +1 forward.
        effects: [{do: modifier, to: party, label: Advantage, value: 1}]
      - &critical-harm {id: critical-harm, list: critical, text: Double damage., damage: {percent: 200}}
      - {id: evade, list: critical, text: You evade their attack and reposition.}

  - id: ranged-attack
    name: Ranged Attack
    deed: hit {a foe} from afar
    text: Attack with a missile or a spell.
    target: other
    roll: {stats: [dex], bands: *attack-bands}
    outcomes:
      weak: {text: "You hit, but are revealed or left open.", afterwards: [{do: damage}]}
      strong: {text: A clean hit., effects: [{do: choose}], afterwards: [{do: damage}]}
      critical: {text: A perfect shot., effects: [{do: choose, list: critical}], afterwards: [{do: damage}]}
    options:
      - {id: precise-shot, text: You hamper the target.}
      - *terrible-harm
      - {id: stay-hidden, text: You stay hidden.}
      - {id: critical-precision, list: critical, text: You disable something.}
      - *critical-harm
      - id: tactical-edge
        list: critical
        text: You stay hidden, and you or an ally take +1 forward.
        effects: *advantage

  - id: perform-feat
    name: Perform Feat
    deed: pull off the feat
    text: Strength to lift, withstand or exert; Dexterity for stealth, acrobatics or fine work.
    roll:
      stats: [str, dex]
      bands: &easier-bands
        - {id: miss, max: 6}
        - {id: weak, min: 7, max: 9}
        - {id: strong, min: 10}
        - {id: critical, natural: 12}
    outcomes:
      weak: {text: "You do it, at a cost that the GM names."}
      strong: {text: You do it cleanly.}
      critical: {text: "You do it flawlessly, or gain something unlooked for."}

  - id: protect-someone
    name: Protect Someone
    deed: shield {someone}
    text: Shield someone from an attack, a trap or another sudden danger.
    target: other
    roll:
      stats: [con]
      bands: &usual-bands
        - {id: miss, max: 6}
        - {id: weak, min: 7, max: 10}
        - {id: strong, min: 11}
        - {id: critical, natural: 12}
    outcomes:
      weak: {text: "They are safe, and you take their harm."}
      strong: {text: "They are safe, and you take their harm on your terms.", effects: [{do: choose}]}
      critical: {text: You are both safe., effects: [{do: choose}]}
    options:
      - id: be-defensive
        text: You take half the harm.
        effects:
          # A critical leaves no harm to halve.
          - {do: modifier, unless: {band: critical}, label: Defensive, applies: harm, percent: 50, until: scene}
      - {id: take-aggro, text: You draw the enemy to yourself.}
      - id: counterattack
        text: You deal your melee damage to the attacker.
        effects: [{do: damage, against: named, unarmed: {stat: str}}]

  - id: recite-information
    name: Recite Information
    deed: recall something of use
    text: Recall what you know.
    roll: {stats: [int], bands: *usual-bands}
    outcomes:
      weak: {text: You recall a fact.}
      strong: {text: "You recall a fact, and how it helps."}
      critical: {text: "What you recall helps beyond the topic, or earns a follow-up question."}

  - id: read-a-situation
    name: Read a Situation
    deed: size {things} up
    text: Size up a scene, a threat or a person.
    roll: {stats: [wis], bands: *usual-bands}
    outcomes:
      weak: {text: Ask one question., effects: [{do: choose}]}
      strong: {text: Ask up to three questions., effects: [{do: choose, count: 3, up_to: true}]}
      critical:
        text: Ask up to three questions, your own among them.
        effects: [{do: choose, count: 3, up_to: true}]
    options:
      - {id: happened, text: "What went on here lately?"}
      - {id: about-to-happen, text: "What comes next?"}
      - {id: lookout, text: "What do I need to watch for?"}
      - {id: useful, text: "Is anything here worth having or using?"}
      - {id: in-control, text: "Who holds the reins?"}
      - {id: not-as-it-seems, text: "What is fooling me?"}
      - {id: best-way, text: "How do I best get in, out or past?"}
      - {id: truthful, text: "Is this person being honest?"}
      - {id: really-them, text: "Are they who they claim to be?"}
      - {id: own-question, text: A question of your own., when: {band: critical}, needs: [text], repeatable: true}

  - id: manipulate-someone
    name: Manipulate Someone
    deed: win {someone} over
    text: Get your way by persuasion, deceit or pressure.
    target: other
    roll: {stats: [cha], bands: *usual-bands}
    outcomes:
      weak: {text: "They do it, for a price paid now."}
      strong: {text: "They do it for a fair price, which you can haggle over or pay later."}
      critical: {text: "They do it, and become an ally for a while or for good."}

  - id: help-someone
    name: Help Someone
    deed: help {someone}
    text: Help with a roll just made or their next, using any stat that the GM agrees fits.
    target: other-character
    roll: {stats: any, bands: *usual-bands}
    outcomes:
      weak: {text: "They take +1, at a cost to you or to the situation.", effects: [{do: adjust-roll, value: 1}]}
      strong: {text: They take +1., effects: [{do: adjust-roll, value: 1}]}
      critical: {text: Their total counts as 12., effects: [{do: adjust-roll, at_least: 12}]}

  - id: saving-throw
    name: Saving Throw
    deed: resist
    text: Resist, with the stat that the GM calls for. Monsters use their fixed saving throw instead.
    roll: {stats: any, bands: *easier-bands}
    outcomes:
      weak: {text: "You resist, at a cost."}
      strong: {text: You resist.}
      critical: {text: "You resist, and turn it to your benefit."}

  - id: safe-rest
    name: Safe Rest
    deed: rest in safety
    text: Rest with shelter, good food, bedding and nothing to fear.
    statuses: [active, stable]
    outcome:
      text: You are whole, free of passing conditions, and may level up now.
      effects: [{do: heal, amount: full}, {do: cure}, {do: mark, id: rested, until: scene}]

  - id: make-camp
    name: Make Camp
    deed: get any rest in camp
    text: Rest anywhere worse, and spend a ration.
    statuses: [active, stable]
    costs: [{do: use, item: rations}]
    roll:
      stats: [wis]
      bands:
        - {id: catastrophe, max: 4}
        - {id: miss, min: 5, max: 6}
        - {id: weak, min: 7, max: 10}
        - {id: strong, min: 11}
    outcomes:
      strong:
        text: You are whole, and may level up now.
        effects: [{do: heal, amount: full}, {do: mark, id: rested, until: scene}]
      weak: {text: You regain your base health., effects: [{do: heal, amount: {sheet: base-health}}]}
      miss:
        text: You regain your Constitution in health, and something may happen.
        effects: [{do: heal, amount: {stat: con}}]
      catastrophe: {text: "You regain nothing, and something happens."}

  - id: level-up
    name: Level Up
    kind: special
    procedure: level-up
    text: At a rest that allows it, pay your level + 7 XP for a level, and note how you grew.
