id: monster-of-the-week
name: Monster of the Week
source:
  title: Monster of the Week
  author: Michael Sands
  note: A few of its mechanics, reworded for tests. It is not the whole game.
terms: {xp: experience}
stats:
  - {id: charm, name: Charm}
  - {id: cool, name: Cool}
  - {id: sharp, name: Sharp}
  - {id: tough, name: Tough}
  - {id: weird, name: Weird}
levels: {base_cost: 5, cost_per_level: 0}
health:
  unhurt: okay
  tracks: [{id: minor, max: 3, condition: hurt}, {id: serious, max: 5, condition: badly-hurt}]
attributes:
  - {id: luck, name: Luck, min: 0, max: 7, start: 7, display: track, edited_by: gm}
  - {id: doomed, name: Doomed, type: flag, derived: luck == 0}
  - {id: unstable, name: Unstable, type: flag}
  - {id: weakness, name: Weakness, per: npc, type: text, visibility: gm}
npcs:
  - {id: ghoul, name: Ghoul, health: 7, armour: 1, damage: "3", attributes: {weakness: Daylight}}
questions:
  - {id: concluded, text: "Is the mystery over?", xp: 0}
  - {id: saved, text: "Did we keep someone from death or worse?", xp: 0}
  - {id: world, text: "Do we know something new about the world?", xp: 0}
  - {id: hunter, text: "Do we know something new about one of us?", xp: 0}
triggers:
  - event: harmed
    name: A serious wound
    when: max_health - health >= 4
    effects: [{do: change, path: unstable, to: true}]
  - event: scene-started
    name: An untreated wound
    when: unstable
    effects: [{do: harm, amount: 1}]
  - event: session-ended
    name: End of session
    effects: [{do: xp, amount: (count(session.answers) + 1) / 2}]
moves:
  - id: under-pressure
    name: Act Under Pressure
    roll: {stats: [cool]}
    outcomes:
      strong: {text: You pull it off.}
      weak: {text: The Keeper names a price.}
  - id: first-aid
    name: Give First Aid
    target: other-character
    outcome:
      text: Their wound stops getting worse.
      effects: [{do: change, path: target.unstable, to: false}]
  - id: lucky-roll
    name: Spend Luck on a Roll
    target: own-play
    costs: [{do: change, path: luck, by: -1}]
    outcome: {text: The roll becomes a 12., effects: [{do: adjust-roll, at_least: 12}]}
  - id: lucky-escape
    name: Spend Luck on a Wound
    statuses: [active, dying]
    requires: [{when: harm_to_roll > 0, why: You have not just been hurt.}]
    costs: [{do: change, path: luck, by: -1}]
    outcome:
      text: The harm that you just took comes to nothing.
      effects:
        - {do: heal, amount: harm_to_roll}
        - {do: change, path: unstable, to: false, when: max_health - health < 4}
