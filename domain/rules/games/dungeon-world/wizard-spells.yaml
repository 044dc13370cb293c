# Each spell's level. Cantrips are 0.
tables:
  wizard-spells: {light: 0, unseen-servant: 0, prestidigitation: 0, contact-spirits: 1, detect-magic: 1, telepathy: 1,
    charm-person: 1, invisibility: 1, magic-missile: 1, alarm: 1, dispel-magic: 3, visions-through-time: 3,
    fireball: 3, mimic: 3, mirror-image: 3, sleep: 3, cage: 5, contact-other-plane: 5, polymorph: 5,
    summon-monster: 5, dominate: 7, true-seeing-wizard: 7, shadow-walk: 7, contingency: 7, cloudkill: 7,
    antipathy: 9, alert: 9, soul-gem: 9, shelter: 9, perfect-summons: 9}
  upkeep: {summon-monster: 1, true-seeing-wizard: 1, antipathy: 1}

attributes:
  - {id: mirrored, name: Mirror image, type: flag, optional: true}

moves:
  - id: light
    name: Light
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'light') or has(granted_spells, 'light')
    text: Cantrip or rote. A touched thing shines like a torch, in any colour, without heat or fuel, while it is near you.

  - id: unseen-servant
    name: Unseen Servant
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'unseen-servant') or has(granted_spells, 'unseen-servant')
    text: Cantrip, ongoing. An invisible porter of load 3 carries what you hand it, until it is hurt, leaves you or is dismissed.
    outcome: {effects: [{do: change, path: ongoing, add: [unseen-servant]}]}

  - id: prestidigitation
    name: Prestidigitation
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'prestidigitation') or has(granted_spells, 'prestidigitation')
    text: Cantrip. Change a touched thing's cleanness, warmth, taste or colour, or make a crude illusion up to your own size that fools nobody.

  - id: contact-spirits
    name: Contact Spirits
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'contact-spirits') or has(granted_spells, 'contact-spirits')
    text: Level 1. Summoning. A spirit that you or the GM name answers one question as well as it can.

  - id: detect-magic
    name: Detect Magic
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'detect-magic') or has(granted_spells, 'detect-magic')
    text: Level 1. Divination. The GM says what is magical here.

  - id: telepathy
    name: Telepathy
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'telepathy') or has(granted_spells, 'telepathy')
    text: Level 1, ongoing. Divination. Talk by thought with one person whom you touch, and one only.
    outcome: {effects: [{do: change, path: ongoing, add: [telepathy]}]}

  - id: charm-person
    name: Charm Person
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'charm-person') or has(granted_spells, 'charm-person')
    text: Level 1, ongoing. Enchantment. A person whom you touch takes you for a friend, until hurt or shown otherwise.
    outcome: {effects: [{do: change, path: ongoing, add: [charm-person]}]}

  - id: invisibility
    name: Invisibility
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'invisibility') or has(granted_spells, 'invisibility')
    text: Level 1, ongoing. Illusion. A touched ally is unseen until they attack or you end it. Meanwhile you cannot cast.
    outcome: {effects: [{do: change, path: ongoing, add: [invisibility]}]}

  - id: magic-missile
    name: Magic Missile
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'magic-missile') or has(granted_spells, 'magic-missile')
    text: Level 1. Evocation. One target takes 2d4 damage.
    outcome:
      effects:
        - {do: damage, amount: 2d4, unless: "has(chosen, 'maximized')"}
        - {do: damage, amount: 8, when: "has(chosen, 'maximized')"}

  - id: alarm
    name: Alarm
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'alarm') or has(granted_spells, 'alarm')
    text: Level 1. Pace out a ring. Until you next prepare spells you know, even asleep, when a creature crosses it.

  - id: dispel-magic
    name: Dispel Magic
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'dispel-magic') or has(granted_spells, 'dispel-magic')
    text: Level 3. End a lesser magic near you, or weaken a great one while you stay close.

  - id: visions-through-time
    name: Visions Through Time
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'visions-through-time') or has(granted_spells, 'visions-through-time')
    text: Level 3. Divination. In a reflection the GM shows you a grim portent, and a way to meddle with it.

  - id: fireball
    name: Fireball
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'fireball') or has(granted_spells, 'fireball')
    text: Level 3. Evocation. The target and all near it take 2d6 damage that ignores armor.
    manual: A move has one target, so the GM deals the same damage to those nearby.
    outcome:
      effects:
        - {do: damage, amount: 2d6, ignores_armour: true, unless: "has(chosen, 'maximized')"}
        - {do: damage, amount: 12, ignores_armour: true, when: "has(chosen, 'maximized')"}

  - id: mimic
    name: Mimic
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'mimic') or has(granted_spells, 'mimic')
    text: Level 3, ongoing. Look just like someone whom you touch, until you are hurt or end it. Meanwhile you have no wizard moves.
    manual: Only casting is refused; the table sets your other wizard moves aside.
    outcome: {effects: [{do: change, path: ongoing, add: [mimic]}]}

  - id: mirror-image
    name: Mirror Image
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'mirror-image') or has(granted_spells, 'mirror-image')
    text: Level 3. Illusion. Roll a d6 when you are attacked. On 4 or more your double takes the blow, and the spell ends.
    outcome: {effects: [{do: change, path: mirrored, to: true}]}

  - id: mirror-image-roll
    name: Mirror Image Roll
    deed: hide behind a double
    kind: class
    granted: mirrored
    text: You are attacked while your double stands. Roll before the damage.
    roll: {dice: 1d6, modifiers: false, xp_on_miss: false, bands: [{id: miss, max: 3}, {id: strong, min: 4}]}
    outcomes:
      strong:
        text: The double takes the blow, and is gone.
        effects: [{do: modifier, applies: harm, percent: 0, until: scene}, {do: change, path: mirrored, to: false}]
      miss: {text: The attack finds the real you.}

  - id: sleep
    name: Sleep
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'sleep') or has(granted_spells, 'sleep')
    text: Level 3. Enchantment. 1d4 foes in sight who can sleep, picked by the GM, do so until woken in any usual way.

  - id: cage
    name: Cage
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'cage') or has(granted_spells, 'cage')
    text: Level 5, ongoing. Evocation. Nothing passes in or out of a cage round the target, until you cast again or end it. They hear your thoughts, and you must stay in sight.
    outcome: {effects: [{do: change, path: ongoing, add: [cage]}]}

  - id: contact-other-plane
    name: Contact Other Plane
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'contact-other-plane') or has(granted_spells, 'contact-other-plane')
    text: Level 5. Divination. Talk with a being of another plane, picked by place, kind, name or title, until either of you stops.

  - id: polymorph
    name: Polymorph
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'polymorph') or has(granted_spells, 'polymorph')
    text: "Level 5. Enchantment. Reshape a touched creature until you next cast. The GM adds one or more of these: the form is unstable, the mind changes too, or it has an unmeant gift or flaw."
    manual: The new shape's numbers are the table's to invent, and the GM edits them in.

  - id: summon-monster
    name: Summon Monster
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'summon-monster') or has(granted_spells, 'summon-monster')
    text: "Level 5, ongoing, -1 to cast while it lasts. Summoning. A monster serves until slain or dismissed, with basic moves, +1 in all stats, 1 HP and your damage die. Pick 1d6 traits: +2 in a stat, not reckless, 1d8 damage, +2 HP for each of your levels, a useful adaptation. The GM says what it is."
    manual: The GM adds the creature as an NPC with the traits picked, and the table rolls for it.
    outcome: {effects: [{do: change, path: ongoing, add: [summon-monster]}]}

  - id: dominate
    name: Dominate
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'dominate') or has(granted_spells, 'dominate')
    text: Level 7, ongoing. Enchantment. Touch someone and hold 1d4 to command them. You lose 1 when they take damage, and the spell ends at 0. Meanwhile you cannot cast.
    outcome:
      effects:
        - {do: change, path: ongoing, add: [dominate]}
        - {do: hold, amount: 1d4, until: null}
    options:
      - {id: speak, text: They say a few words for you.}
      - {id: give, text: They hand over something that they hold.}
      - {id: attack, text: They attack whom you name in earnest.}
      - {id: answer, text: They answer one question truly.}
      - {id: hurt, text: "They took damage, and your grip slips."}

  - id: true-seeing-wizard
    name: True Seeing
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'true-seeing-wizard') or has(granted_spells, 'true-seeing-wizard')
    text: Level 7, ongoing, -1 to cast while it lasts. Divination. You see things as they are, until you lie or end it.
    outcome: {effects: [{do: change, path: ongoing, add: [true-seeing-wizard]}]}

  - id: shadow-walk
    name: Shadow Walk
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'shadow-walk') or has(granted_spells, 'shadow-walk')
    text: Level 7. Illusion. Shadows open on a place that you describe in no more words than your level. You and each ally present may pass once.

  - id: contingency
    name: Contingency
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'contingency') or has(granted_spells, 'contingency')
    text: Level 7. Evocation. Store one known spell of level 5 or less, with a trigger of as many words as your level. It goes off unrolled then, or when you wish. A new one replaces it.
    manual: The stored spell takes effect with no roll, so the table notes it and applies it.

  - id: cloudkill
    name: Cloudkill
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'cloudkill') or has(granted_spells, 'cloudkill')
    text: Level 7, ongoing. Summoning. While you can see the fog, whoever takes damage in it takes a separate 1d6 that ignores armor.
    outcome: {effects: [{do: change, path: ongoing, add: [cloudkill]}]}

  - id: cloudkill-damage
    name: Cloudkill Damage
    kind: class
    granted: has(ongoing, 'cloudkill')
    text: The target has just taken damage in your fog, and takes 1d6 more.
    outcome: {text: The fog bites., effects: [{do: harm, to: target, amount: 1d6}]}

  - id: antipathy
    name: Antipathy
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'antipathy') or has(granted_spells, 'antipathy')
    text: Level 9, ongoing, -1 to cast while it lasts. Enchantment. One kind of creature or alignment cannot come in sight of the target, and flees if it does, while you stay with the target.
    outcome: {effects: [{do: change, path: ongoing, add: [antipathy]}]}

  - id: alert
    name: Alert
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'alert') or has(granted_spells, 'alert')
    text: Level 9. Divination. Name one event at a time. The GM tells you when it happens, anywhere, and you may watch.

  - id: soul-gem
    name: Soul Gem
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'soul-gem') or has(granted_spells, 'soul-gem')
    text: Level 9. Bind a dying creature's soul in a gem. It is aware, and all moves against it have +1. Once freed it cannot be caught again.
    outcome: {effects: [{do: modifier, to: party, lasts: ongoing, value: 1, situation: against-trapped-soul, stacks: false}]}

  - id: shelter
    name: Shelter
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'shelter') or has(granted_spells, 'shelter')
    text: Level 9, ongoing. Evocation. Raise anything from a hut to a castle, proof against all but magic, until you leave or end it.
    outcome: {effects: [{do: change, path: ongoing, add: [shelter]}]}

  - id: perfect-summons
    name: Perfect Summons
    kind: class
    via: cast-a-spell
    granted: has(prepared, 'perfect-summons') or has(granted_spells, 'perfect-summons')
    text: Level 9. Summoning. A creature that you name, or one of a kind that you describe, appears before you.
