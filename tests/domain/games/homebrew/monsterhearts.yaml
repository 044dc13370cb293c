id: monsterhearts
name: Monsterhearts
source:
  title: Monsterhearts 2
  author: Avery Alder
  note: A few of its mechanics, reworded for tests. It is not the whole game.
terms: {xp: experience, debility: Condition}
stats:
  - {id: hot, name: Hot}
  - {id: cold, name: Cold}
  - {id: volatile, name: Volatile}
  - {id: dark, name: Dark}
levels: {base_cost: 5, cost_per_level: 0}
health: {tracks: [{id: harm, max: 4}]}
attributes:
  - {id: strings, name: Strings, per: pair, min: 0}
moves:
  - id: shut-down
    name: Shut Someone Down
    target: other
    roll: {stats: [cold]}
    outcomes:
      strong: {text: It lands., effects: [{do: choose}]}
      weak: {text: It lands and you look bad too., effects: [{do: choose}]}
    options:
      - id: cut
        text: They lose a String on you.
        when: reverse.strings > 0
        effects: [{do: change, path: reverse.strings, by: -1}]
      - id: gain
        text: Gain a String on them.
        when: reverse.strings == 0
        effects: [{do: change, path: pair.strings, by: 1}]
      - {id: forward, text: Take 1 forward., effects: [{do: modifier, value: 1}]}
  - id: pull-strings
    name: Pull Strings
    target: other
    costs: [{do: change, path: pair.strings, by: -1}]
    outcome: {text: Spend a String on them., effects: [{do: choose}]}
    options:
      - {id: tempt, text: Tempt them., effects: [{do: xp, to: target}]}
      - id: label
        text: Give them a Condition.
        needs: [text]
        effects: [{do: change, path: target.debilities, add: answer.text}]
      - {id: edge, text: Add 1 to a roll against them., effects: [{do: modifier, value: 1}]}
