id: lowlight
name: Lowlight
text: The city drowned, and somebody has to keep its lamps burning.

stats:
  - {id: nerve, name: Nerve}
  - {id: wits, name: Wits}
  - {id: warmth, name: Warmth}

creation:
  arrays: [[2, 0, -1], [1, 1, -1]]
  class_moves: 1
  gear: [lamp-oil]

items:
  - {id: lamp-oil, name: Lamp Oil, uses: 3}

bands:
  - {id: miss, max: 6}
  - {id: weak, min: 7, max: 9}
  - {id: strong, min: 10, max: 11}
  - {id: critical, min: 12}

health:
  tracks: [{id: body, max: 5}]

meters:
  - {id: stress, name: Stress, max: 4}

debilities:
  - id: shaken
    name: Shaken
    passives: [{gives: roll, stats: [nerve], value: -1}]

moves:
  - id: brave-the-dark
    name: Brave the Dark
    text: Go where the lamps have failed.
    roll: {stats: [nerve]}
    outcomes:
      critical:
        text: You get through, and the dark seems smaller.
        effects: [{do: meter, meter: stress, amount: -1}]
      strong: {text: You get through.}
      weak:
        text: You get through, at a price.
        effects: [{do: choose}]
      miss:
        text: The dark gets into you.
        effects:
          - {do: meter, meter: stress, amount: 2}
          - {do: debility, debility: shaken, when: {meter: {id: stress, at_least: 4}}}
    options:
      - id: rattled
        text: Mark 1 stress.
        effects: [{do: meter, meter: stress, amount: 1}]
      - id: scraped
        text: Take 1 harm.
        effects: [{do: harm, amount: 1}]

  - id: tend-the-lamp
    name: Tend the Lamp
    text: Burn some oil, and sit in its light.
    costs: [{do: use, item: lamp-oil}]
    outcome:
      text: You clear all stress, and are no longer shaken.
      effects: [{do: meter, meter: stress, amount: -4}, {do: cure}]

  - id: old-hand
    name: Old Hand
    kind: class
    text: You may Brave the Dark with Wits.
    passives: [{gives: other-stat, move: brave-the-dark, stat: wits}]

  - id: kind-word
    name: Kind Word
    kind: class
    text: Talk a friend down.
    target: other-character
    roll: {stats: [warmth]}
    outcomes:
      critical: &soothed
        text: They clear 2 stress.
        effects: [{do: meter, to: target, meter: stress, amount: -2}]
      strong: *soothed
      weak:
        text: They take +1 forward.
        effects: [{do: modifier, to: target, value: 1}]

classes:
  - {id: lamplighter, name: Lamplighter, fixed_moves: [old-hand]}
  - {id: ferrier, name: Ferrier, fixed_moves: [kind-word]}

levels: {base_cost: 4, cost_per_level: 1}

advancements:
  - {id: stat, name: A better stat, gives: stat, slots: 3}
  - {id: other-move, name: A move of another class, gives: other-move, slots: 1}

legacies:
  requires:
    - {when: {that: in-town}, code: not-in-town, why: Save your legacy under a lit lamp.}
