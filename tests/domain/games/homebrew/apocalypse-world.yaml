id: apocalypse-world
name: Apocalypse World
source:
  title: Apocalypse World, second edition
  author: D. Vincent Baker and Meguey Baker
  note: A few of its mechanics, reworded for tests. It is not the whole game.
terms: {xp: experience}
stats:
  - {id: cool, name: Cool}
  - {id: hard, name: Hard}
  - {id: hot, name: Hot}
  - {id: sharp, name: Sharp}
  - {id: weird, name: Weird}
levels: {base_cost: 5, cost_per_level: 0}
attributes:
  - {id: hx, name: Hx, per: pair, min: -3, max: 4}
  - id: highlighted
    name: Highlighted
    type: set
    options: [cool, hard, hot, sharp, weird]
    max: 2
triggers:
  - event: rolled
    name: A highlighted stat
    when: has(highlighted, roll.stat)
    effects: [{do: xp}]
  - event: changed
    name: Hx rolls over
    path: pair.hx
    when: change.after == 4 or change.after == -3
    effects:
      - {do: change, path: pair.hx, to: "if(change.after > 0, 1, 0)"}
      - {do: xp}
moves:
  - id: under-fire
    name: Act Under Fire
    roll: {stats: [cool], xp_on_miss: false}
    outcomes:
      strong: {text: You do it.}
      weak: {text: You falter and the MC makes an offer.}
  - id: help
    name: Help Someone
    target: other-character
    roll: {add: pair.hx, xp_on_miss: false}
    outcomes:
      strong: {text: They add 2., effects: [{do: adjust-roll, value: 2}]}
      weak: {text: They add 1., effects: [{do: adjust-roll, value: 1}]}
  - id: hurt
    name: Hurt Someone
    target: other-character
    inputs: [{id: segments, min: 1, max: 6}]
    outcome:
      text: They know you better by 1 for each segment of harm.
      effects:
        - {do: harm, to: target, amount: input.segments}
        - {do: change, path: reverse.hx, by: input.segments}
