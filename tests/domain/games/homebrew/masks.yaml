id: masks
name: Masks
source:
  title: "Masks: A New Generation"
  author: Brendan Conway
  note: A few of its mechanics, reworded for tests. It is not the whole game.
terms: {xp: Potential, debility: condition}
health: false
stats:
  - {id: danger, name: Danger, min: -2, max: 3}
  - {id: freak, name: Freak, min: -2, max: 3}
  - {id: savior, name: Savior, min: -2, max: 3}
  - {id: superior, name: Superior, min: -2, max: 3}
  - {id: mundane, name: Mundane, min: -2, max: 3}
creation: {stat_range: {min: -2, max: 3}}
levels: {base_cost: 5, cost_per_level: 0}
debilities:
  - {id: afraid, name: Afraid, passives: [{gives: roll, move: engage, value: -2}]}
  - {id: angry, name: Angry, passives: [{gives: roll, move: comfort, value: -2}]}
  - {id: guilty, name: Guilty, passives: [{gives: roll, move: provoke, value: -2}]}
  - {id: hopeless, name: Hopeless, passives: [{gives: roll, move: unleash, value: -2}]}
  - {id: insecure, name: Insecure, passives: [{gives: roll, move: defend, value: -2}]}
attributes:
  - {id: team, name: Team, per: campaign, min: 0, start: 1, resets: session}
  - {id: influence, name: Influence, per: pair, type: flag}
moves:
  - id: engage
    name: Directly Engage a Threat
    roll: {stats: [danger]}
    outcomes:
      strong: {text: You trade blows and come out well ahead.}
      weak: {text: You trade blows and gain one edge.}
  - id: unleash
    name: Unleash Your Powers
    roll: {stats: [freak]}
    outcomes:
      strong: {text: It works.}
      weak: {text: "It works, and it costs you.", effects: [{do: choose}]}
    options:
      - {id: unstable, text: The effect will not last.}
      - id: condition
        text: "Mark {option}."
        each: game.debilities
        unless: has(debilities, option)
        effects: [{do: change, path: debilities, add: option}]
  - id: defend
    name: Defend Someone
    roll: {stats: [savior]}
    outcomes:
      strong: {text: They are safe., effects: [{do: choose}]}
      weak: {text: They are safe and you are exposed., effects: [{do: choose}]}
    options:
      - {id: team, text: Add to the Team pool., effects: [{do: change, path: campaign.team, by: 1}]}
      - id: influence
        text: Gain Influence over them.
        effects: [{do: change, path: pair.influence, to: true}]
      - id: clear
        text: "Clear {option}."
        each: debilities
        effects: [{do: change, path: debilities, remove: option}]
  - id: provoke
    name: Provoke Someone
    target: other
    roll: {stats: [superior], add: "if(pair.influence, 1, 0)"}
    outcomes:
      strong: {text: They take the bait.}
      weak: {text: They take the bait or lose their footing.}
  - id: comfort
    name: Comfort or Support
    target: other
    roll: {stats: [mundane], add: "if(pair.influence, 1, 0)"}
    outcomes:
      strong: {text: They hear you., effects: [{do: change, path: campaign.team, by: 1}]}
      weak: {text: They hear you.}
  - id: powerful-blow
    name: Take a Powerful Blow
    roll: {add: count(debilities), modifiers: false, xp_on_miss: false}
    outcomes:
      strong: {text: It takes you out of the fight or out of control.}
      weak: {text: You give ground.}
      miss: {text: You stay on your feet., effects: [{do: xp}]}
  - id: shift-labels
    name: Accept What They Say
    inputs:
      - {id: up, type: one-of, from: game.stats}
      - {id: down, type: one-of, from: game.stats}
    requires: [{when: input.up != input.down, why: Name two different Labels.}]
    outcome:
      text: One Label rises and another falls. If either is at its limit, mark a condition instead.
      effects:
        - {do: choose, when: "stats[input.up] == 3 or stats[input.down] == -2"}
      afterwards:
        - {do: change, path: "stats[input.up]", by: 1, when: count(chosen) == 0}
        - {do: change, path: "stats[input.down]", by: -1, when: count(chosen) == 0}
    options:
      - id: condition
        text: "Mark {option}."
        each: game.debilities
        unless: has(debilities, option)
        effects: [{do: change, path: debilities, add: option}]
  - id: use-influence
    name: Take Advantage of Your Influence
    target: other-character
    requires: [{when: pair.influence, why: You have no Influence over them.}]
    costs: [{do: change, path: pair.influence, to: false}]
    outcome:
      text: You give up your Influence to throw them off.
      effects: [{do: adjust-roll, value: -2}]
  - id: help
    name: Help a Teammate
    target: other-character
    costs: [{do: change, path: campaign.team, by: -1}]
    outcome:
      text: Spend from the pool to add 1 to their roll.
      effects: [{do: adjust-roll, value: 1}]
