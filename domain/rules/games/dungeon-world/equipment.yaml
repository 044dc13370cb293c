tables:
  clumsy: {clumsy: 1}

attributes:
  - {id: poisons-used, name: Poisons used, type: set, optional: true, options: &poisons [oil-of-tagit, bloodweed, goldenroot, serpents-tears]}
  - {id: safe-poisons, name: Poisons that are safe to use, type: set, optional: true, options: *poisons}
  - {id: poison, name: Chosen poison, type: one-of, optional: true, options: *poisons}

items:
  # A weapon's `harm` is its +n damage, and ammo is counted in `uses`.
  - {id: ragged-bow, name: Ragged Bow, price: 15, weight: 2, tags: [near]}
  - {id: fine-bow, name: Fine Bow, price: 60, weight: 2, tags: [near, far]}
  - {id: hunters-bow, name: Hunter's Bow, price: 100, weight: 1, tags: [near, far]}
  - {id: crossbow, name: Crossbow, price: 35, weight: 3, harm: 1, tags: [near, reload]}
  - {id: bundle-of-arrows, name: Bundle of Arrows, price: 1, weight: 1, uses: 3, tags: [ammo]}
  - {id: elven-arrows, name: Elven Arrows, price: 20, weight: 1, uses: 4, tags: [ammo]}
  - {id: club, name: Club, price: 1, weight: 2, tags: [close]}
  - {id: shillelagh, name: Shillelagh, price: 1, weight: 2, tags: [close]}
  - {id: staff, name: Staff, price: 1, weight: 1, tags: [close, two-handed]}
  - {id: dagger, name: Dagger, price: 2, weight: 1, tags: [hand]}
  - {id: shiv, name: Shiv, price: 2, weight: 1, tags: [hand]}
  - {id: knife, name: Knife, price: 2, weight: 1, tags: [hand]}
  - {id: throwing-dagger, name: Throwing Dagger, price: 1, tags: [thrown, near]}
  - {id: short-sword, name: Short Sword, price: 8, weight: 1, tags: [close]}
  - {id: axe, name: Axe, price: 8, weight: 1, tags: [close]}
  - {id: warhammer, name: Warhammer, price: 8, weight: 1, tags: [close]}
  - {id: mace, name: Mace, price: 8, weight: 1, tags: [close]}
  - {id: spear, name: Spear, price: 5, weight: 1, tags: [reach, thrown, near]}
  - {id: long-sword, name: Long Sword, price: 15, weight: 2, harm: 1, tags: [close]}
  - {id: battle-axe, name: Battle Axe, price: 15, weight: 2, harm: 1, tags: [close]}
  - {id: flail, name: Flail, price: 15, weight: 2, harm: 1, tags: [close]}
  - {id: halberd, name: Halberd, price: 9, weight: 2, harm: 1, tags: [reach, two-handed]}
  - {id: rapier, name: Rapier, price: 25, weight: 1, tags: [close, precise]}
  - {id: dueling-rapier, name: Dueling Rapier, price: 50, weight: 2, piercing: 1, tags: [close, precise]}

  - {id: leather-armor, name: Leather Armor, price: 10, weight: 1, armour: 1, tags: [worn]}
  - {id: chainmail, name: Chainmail, price: 10, weight: 1, armour: 1, tags: [worn]}
  - {id: scale-mail, name: Scale Mail, price: 50, weight: 3, armour: 2, tags: [worn, clumsy]}
  - {id: plate, name: Plate, price: 350, weight: 4, armour: 3, tags: [worn, clumsy]}
  - {id: shield, name: Shield, price: 15, weight: 2, armour_bonus: 1}

  - {id: adventuring-gear, name: Adventuring Gear, price: 20, weight: 1, uses: 5}
  - {id: bandages, name: Bandages, price: 5, uses: 3, tags: [slow]}
  - {id: poultices-and-herbs, name: Poultices and Herbs, price: 10, weight: 1, uses: 2, tags: [slow]}
  - {id: healing-potion, name: Healing Potion, price: 50}
  - {id: keg-of-dwarven-stout, name: Keg of Dwarven Stout, price: 10, weight: 4}
  - {id: bag-of-books, name: Bag of Books, price: 10, weight: 2, uses: 5}
  - {id: antitoxin, name: Antitoxin, price: 10}
  - {id: dungeon-rations, name: Dungeon Rations, price: 3, weight: 1, uses: 5, tags: [ration]}
  - {id: personal-feast, name: Personal Feast, price: 10, weight: 1, uses: 1, tags: [ration]}
  - {id: dwarven-hardtack, name: Dwarven Hardtack, price: 3, weight: 1, uses: 7, tags: [ration, requires-dwarf]}
  - {id: elven-bread, name: Elven Bread, price: 10, weight: 1, uses: 7, tags: [ration]}
  - {id: halfling-pipeleaf, name: Halfling Pipeleaf, price: 5, uses: 6}

  - {id: oil-of-tagit, name: Oil of Tagit, price: 15, tags: [dangerous, applied], text: Brings on a light sleep.}
  - {id: bloodweed, name: Bloodweed, price: 12, tags: [dangerous, touch], text: The victim deals -1d4 damage until cured.}
  - {id: goldenroot, name: Goldenroot, price: 20, tags: [dangerous, applied], text: "The victim trusts the next creature they see, until shown wrong."}
  - {id: serpents-tears, name: Serpent's Tears, price: 10, tags: [dangerous, touch], text: "Damage to the victim is rolled twice, and the better roll counts."}

  - {id: cart-and-donkey, name: Cart and Donkey, price: 50, text: Load 20.}
  - {id: horse, name: Horse, price: 75, text: Load 10.}
  - {id: warhorse, name: Warhorse, price: 400, text: Load 12.}
  - {id: wagon, name: Wagon, price: 150, text: Load 40.}
  - {id: barge, name: Barge, price: 50, text: Load 15.}
  - {id: river-boat, name: River Boat, price: 150, text: Load 20.}
  - {id: merchant-ship, name: Merchant Ship, price: 5000, text: Load 200.}
  - {id: war-ship, name: War Ship, text: "Load 100. It costs 20,000, which is more than a price can be."}

# Each of these is on a sheet only while its gear is.
moves:
  - id: precise
    name: Precise
    kind: class
    granted: has(gear.tags, 'precise')
    text: With a precise weapon, Hack and Slash rolls DEX.
    amend:
      - {move: hack-and-slash, stats: [dex], instead: true, when: "has(weapon.tags, 'precise')"}
      - {move: hack-and-slash, stats: [dex], when: count(weapon.tags) == 0}

  - id: thrown
    name: Thrown
    kind: class
    granted: has(gear.tags, 'thrown')
    text: A weapon that you throw leaves your gear. Add it again once you have picked it up.
    amend:
      - move: volley
        when: has(weapon.tags, 'thrown')
        outcomes: &thrown {strong: &gone {afterwards: [{do: change, path: gear, remove: weapon.item}]}, weak: *gone, miss: *gone}
      - {move: called-shot, when: "has(weapon.tags, 'thrown')", outcomes: *thrown}

  - id: clumsy
    name: Clumsy
    kind: class
    granted: has(worn.tags, 'clumsy')
    text: Each clumsy thing that you wear is -1 ongoing.
    passives: [{gives: roll, value: "-sum(lookup(clumsy, worn.tags))"}]

  - id: adventuring-gear
    name: Adventuring Gear
    kind: class
    granted: has(gear, 'adventuring-gear')
    text: Spend a use to turn up some everyday tool.
    costs: [{do: use, item: adventuring-gear}]
    outcome: {text: You have just the thing.}

  - id: bandages
    name: Bandages
    kind: class
    granted: has(gear, 'bandages')
    text: Spend a use and some minutes to heal another of 4.
    target: other
    costs: [{do: use, item: bandages}]
    outcome: {text: They heal 4., effects: [{do: heal, to: target, amount: 4}]}

  - id: poultices-and-herbs
    name: Poultices and Herbs
    kind: class
    granted: has(gear, 'poultices-and-herbs')
    text: Spend a use and some care to heal the target of 7.
    costs: [{do: use, item: poultices-and-herbs}]
    outcome: {text: They heal 7., effects: [{do: heal, to: target, amount: 7}]}

  - id: healing-potion
    name: Healing Potion
    kind: class
    granted: has(gear, 'healing-potion')
    text: Drink it to heal 10, or to clear one debility.
    statuses: [active, stable]
    inputs: [{id: debility, type: set, from: debilities, max: 1, text: One to clear in place of healing.}]
    costs: [{do: change, path: gear, remove: [healing-potion]}]
    outcome:
      text: You drain it.
      effects:
        - {do: heal, amount: 10, when: count(input.debility) == 0}
        - {do: change, path: debilities, remove: input.debility, when: count(input.debility) > 0}

  - id: keg-of-dwarven-stout
    name: Keg of Dwarven Stout
    kind: class
    granted: has(gear, 'keg-of-dwarven-stout')
    text: Open it to all comers for +1 to Carouse.
    costs: [{do: change, path: gear, remove: [keg-of-dwarven-stout]}]
    outcome: {text: The stout flows., effects: [{do: modifier, value: 1, move: carouse}]}

  - id: bag-of-books
    name: Bag of Books
    kind: class
    granted: has(gear, 'bag-of-books')
    text: Spend a use for +1 to Spout Lore on a subject that a book covers.
    costs: [{do: use, item: bag-of-books}]
    outcome: {text: You find the page., effects: [{do: modifier, value: 1, move: spout-lore}]}

  - id: antitoxin
    name: Antitoxin
    kind: class
    granted: has(gear, 'antitoxin')
    text: Drink it to be rid of one poison.
    costs: [{do: change, path: gear, remove: [antitoxin]}]
    outcome: {text: One poison leaves you.}

  - id: halfling-pipeleaf
    name: Halfling Pipeleaf
    kind: class
    granted: has(gear, 'halfling-pipeleaf')
    text: Share two uses with someone for +1 forward to Parley with them.
    costs: [{do: use, item: halfling-pipeleaf, count: 2}]
    outcome: {text: You share a pipe., effects: [{do: modifier, value: 1, move: parley}]}

  - id: use-poison
    name: Use Poison
    kind: class
    granted: has(gear.tags, 'dangerous')
    text: Spend a dose. One that is not safe for you invites trouble if you are careless.
    manual: An NPC carries no modifiers, so the GM applies Bloodweed and Serpent's Tears to damage.
    inputs: [{id: poison, type: one-of, from: game.poison, when: "has(gear, option)"}]
    outcome:
      text: The poison does its work.
      effects:
        - {do: change, path: gear, remove: input.poison}
        - {do: change, path: poisons_used, add: input.poison, unless: "has(poisons_used, input.poison)"}
