moves:
  - id: hack-and-slash
    name: Hack and Slash
    deed: cut into {a foe}
    text: Fight a foe hand to hand. A blow that could hurt several is rolled once, and each has their own armor.
    target: other
    roll: {stats: [str]}
    outcomes:
      strong: {text: You deal your damage., effects: [{do: damage}, {do: choose}]}
      weak: {text: "You deal your damage, and the foe attacks you.", effects: [{do: damage}]}
    options:
      - {id: avoid, text: Stay clear of their attack.}
      - {id: press, text: "Deal +1d6 damage, and lie open to their attack.", damage: {dice: 1d6}}

  - id: volley
    name: Volley
    deed: shoot {a foe}
    text: Shoot or throw at a foe from afar.
    target: other
    roll: {stats: [dex]}
    outcomes:
      strong: {text: You deal your damage., effects: [{do: damage}]}
      weak: {text: "You deal your damage, at a price.", effects: [{do: damage}, {do: choose}]}
    options:
      - {id: danger, text: "You move for the shot, into a danger that the GM picks."}
      - {id: poor-shot, text: Deal -1d6 damage., damage: {dice: -1d6}}
      - id: ammo
        text: Spend 1 ammo.
        when: >-
          has(gear.tags, 'ammo') and not has(weapon.tags, 'thrown')
          and (count(weapon.tags) == 0 or has(weapon.tags, 'near') or has(weapon.tags, 'far'))
        effects: [{do: use, tag: ammo}]

  - id: defy-danger
    name: Defy Danger
    deed: defy danger
    text: >-
      Act under threat, or weather a disaster: by force (STR), speed (DEX), endurance (CON),
      wits (INT), will (WIS) or charm (CHA).
    roll: {stats: any}
    outcomes:
      strong: {text: "You do it, and the threat passes you by."}
      weak: {text: "You falter. The GM offers a lesser result, a price or a hard choice."}

  - id: defend
    name: Defend
    deed: stand guard over {someone}
    text: Guard someone or something under attack. Spend hold as either of you is attacked, while you stand guard.
    roll: {stats: [con]}
    outcomes:
      strong: {text: Hold 3., effects: [{do: hold, amount: 3}]}
      weak: {text: Hold 1., effects: [{do: hold, amount: 1}]}
    options:
      - {id: redirect, text: Take the attack on yourself.}
      - id: halve
        text: Halve the attack's damage or effect on yourself, or on the target.
        effects: [{do: modifier, to: ally, applies: harm, percent: 50, until: scene}]
      - id: open-up
        text: Give an ally +1 forward against the attacker.
        effects: [{do: modifier, to: ally, value: 1, situation: against-them}]
      - {id: strike-back, text: Deal the attacker your level in damage., effects: [{do: damage, amount: level}]}

  - id: spout-lore
    name: Spout Lore
    deed: recall some lore
    text: Search your memory. If the GM asks how you know, answer truly.
    roll: {stats: [int]}
    outcomes:
      strong: {text: The GM gives you a fact that is both interesting and of use now.}
      weak: {text: The GM gives you an interesting fact. Finding its use is up to you.}

  - id: discern-realities
    name: Discern Realities
    deed: see how things stand
    text: Study a person or a situation closely. Acting on the answers has +1 forward.
    roll: {stats: [wis]}
    outcomes:
      strong:
        text: Ask three.
        effects: [{do: choose, count: 3}, &insight {do: modifier, value: 1, situation: acting-on-answers}]
      weak: {text: Ask one., effects: [{do: choose}, *insight]}
    options:
      - {id: happened, text: "What went on here lately?"}
      - {id: about-to-happen, text: "What comes next?"}
      - {id: lookout, text: "What should I beware of?"}
      - {id: useful, text: "What could I use or profit by?"}
      - {id: in-control, text: "Who holds the reins?"}
      - {id: not-as-it-seems, text: "What is fooling me?"}

  - id: parley
    name: Parley
    deed: talk {someone} round
    text: Sway an NPC with something that they need or want.
    target: other
    roll: {stats: [cha]}
    outcomes:
      strong: {text: "They name a price, and do it on your promise."}
      weak: {text: "They name a price, and want solid proof of your promise first."}

  - id: aid-or-interfere
    name: Aid or Interfere
    deed: sway the luck of {someone}
    text: Help or hinder another character, adding your bonds with them. One roll is changed only once.
    target: other-character
    roll:
      bond: true
      add: if(has(situations, 'hindering-their-companion'), target.instinct, 0)
    outcomes:
      strong: {text: They take +1 or -2., effects: [{do: choose}]}
      weak: {text: "They take +1 or -2, and you risk danger, revenge or a cost.", effects: [{do: choose}]}
    options:
      - id: aid
        text: They take +1.
        effects:
          - {do: adjust-roll, value: "if(has(target.marks, 'inspired'), 2, 1)", once: true}
          - {do: change, path: target.marks, remove: [inspired], when: "has(target.marks, 'inspired')"}
      - {id: interfere, text: They take -2., effects: [{do: adjust-roll, value: -2, once: true}]}
