id: ironsworn
name: Ironsworn
source:
  title: Ironsworn
  author: Shawn Tomkin
  note: A few of its mechanics, reworded for tests. A vow is a clock of 40 ticks, four to a box.
stats:
  - {id: edge, name: Edge}
  - {id: heart, name: Heart}
  - {id: iron, name: Iron}
  - {id: shadow, name: Shadow}
  - {id: wits, name: Wits}
creation: {arrays: [[3, 2, 2, 1, 1]]}
advantage_dice: false
health: {tracks: [{id: health, max: 5}], at_zero: nothing}
debilities: [{id: wounded, name: Wounded}, {id: shaken, name: Shaken}]
tables:
  ticks: {troublesome: 12, dangerous: 8, formidable: 4, extreme: 2, epic: 1}
  reward: {troublesome: 1, dangerous: 2, formidable: 3, extreme: 4, epic: 5}
attributes:
  - {id: momentum, name: Momentum, min: -6, max: 10 - count(debilities), start: 2, display: track}
  - {id: momentum-reset, name: Momentum reset, derived: "max(0, 2 - count(debilities))"}
  - {id: supply, name: Supply, per: campaign, min: 0, max: 5, start: 5}
moves:
  - id: face-danger
    name: Face Danger
    roll: {dice: 1d6, stats: any, against: [1d10, 1d10], max_total: 10, xp_on_miss: false}
    outcomes:
      strong: {text: You succeed., effects: [{do: change, path: momentum, by: 1}]}
      weak: {text: You succeed at a cost., effects: [{do: choose}]}
      miss: {text: You fail and pay the price.}
    options:
      - {id: delay, text: Lose ground., effects: [{do: change, path: momentum, by: -1}]}
      - {id: hurt, text: Get hurt., effects: [{do: harm, amount: 1}]}
      - {id: spend, text: Use up stores., effects: [{do: change, path: campaign.supply, by: -1}]}
  - id: milestone
    name: Reach a Milestone
    inputs:
      - {id: vow, type: clock}
      - {id: rank, type: one-of, from: [troublesome, dangerous, formidable, extreme, epic]}
    outcome:
      text: Mark progress on the vow.
      effects: [{do: change, path: input.vow, by: "lookup(ticks, input.rank)"}]
  - id: fulfill
    name: Fulfill Your Vow
    inputs:
      - {id: vow, type: clock}
      - {id: rank, type: one-of, from: [troublesome, dangerous, formidable, extreme, epic]}
    roll: {dice: "0", add: input.vow / 4, against: [1d10, 1d10], modifiers: false, xp_on_miss: false}
    outcomes:
      strong: {text: It is done., effects: [{do: xp, amount: "lookup(reward, input.rank)"}]}
      weak: {text: More remains., effects: [{do: xp, amount: "lookup(reward, input.rank) - 1"}]}
      miss: {text: It comes undone., effects: [{do: change, path: input.vow, to: "min(4, input.vow)"}]}
  - id: burn
    name: Burn Momentum
    target: own-play
    requires: [{when: roll.move != 'fulfill', why: Momentum is no help on a progress roll.}]
    outcome:
      text: Any challenge die below your momentum is beaten. Then your momentum resets.
      effects:
        - do: adjust-roll
          at_least: momentum
          requires: [{when: momentum > roll.total, why: Your momentum is too low to help.}]
          costs: [{do: change, path: momentum, to: momentum_reset}]
