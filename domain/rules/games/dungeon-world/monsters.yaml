# `text` names the attack and any special qualities. `tags` has the monster's own, then its attack's.
npcs:
  # Cavern Dwellers
  - {id: ankheg, name: Ankheg, health: 10, armour: 3, damage: "d8+1", tags: [group, large, close, reach], text: "Attack: bite. Qualities: burrowing."}
  - {id: cave-rat, name: Cave Rat, health: 7, armour: 1, damage: "d6", piercing: 1, tags: [horde, small, close, messy], text: "Attack: gnaw."}
  - {id: choker, name: Choker, health: 15, armour: 2, damage: "d10", tags: [solitary, stealthy, intelligent, close, reach], text: "Attack: choke. Qualities: flexible."}
  - {id: cloaker, name: Cloaker, health: 12, armour: 1, damage: "d10", ignores_armour: true, tags: [solitary, stealthy, close], text: "Attack: constrict. Qualities: cloak-like."}
  - {id: dwarven-warrior, name: Dwarven Warrior, health: 7, armour: 2, damage: "d6", tags: [horde, organized, close], text: "Attack: axe."}
  - {id: earth-elemental, name: Earth Elemental, health: 27, armour: 4, damage: "d10+5", tags: [solitary, huge, reach, forceful], text: "Attack: smash. Qualities: made of stone."}
  - {id: fire-beetle, name: Fire Beetle, health: 3, armour: 3, damage: "d6", ignores_armour: true, tags: [horde, small, near], text: "Attack: flames. Qualities: full of flames."}
  - {id: gargoyle, name: Gargoyle, health: 3, armour: 2, damage: "d6", tags: [horde, stealthy, hoarder, close], text: "Attack: claw. Qualities: wings."}
  - {id: gelatinous-cube, name: Gelatinous Cube, health: 20, armour: 1, damage: "d10+1", ignores_armour: true, tags: [solitary, large, stealthy, amorphous, hand], text: "Attack: engulf. Qualities: transparent."}
  - {id: goblin, name: Goblin, health: 3, armour: 1, damage: "d6", tags: [horde, small, intelligent, organized, close, reach], text: "Attack: spear."}
  - {id: goblin-orkaster, name: Goblin Orkaster, health: 12, armour: 0, damage: "d10+1", ignores_armour: true, tags: [solitary, small, magical, intelligent, organized, near, far], text: "Attack: acid orb."}
  - {id: goliath, name: Goliath, health: 14, armour: 1, damage: "d8+7", tags: [group, huge, organized, intelligent, reach, forceful], text: "Attack: mace."}
  - {id: otyugh, name: Otyugh, health: 20, armour: 1, damage: "d10+3", tags: [solitary, large, close, reach, forceful], text: "Attack: tentacles. Qualities: filth fever."}
  - {id: maggot-squid, name: Maggot-Squid, health: 3, armour: 1, damage: "d6", tags: [horde, small, close], text: "Attack: chew. Qualities: amphibious, paralyzing tentacles."}
  - {id: purple-worm, name: Purple Worm, health: 20, armour: 2, damage: "d10+5", tags: [solitary, huge, reach, forceful], text: "Attack: bite. Qualities: burrowing."}
  - {id: roper, name: Roper, health: 16, armour: 1, damage: "d10+1", tags: [solitary, large, stealthy, intelligent, close, reach], text: "Attack: bite. Qualities: rock-like flesh."}
  - {id: rot-grub, name: Rot Grub, health: 3, armour: 0, damage: "d6-2", tags: [horde, tiny, hand], text: "Attack: burrow. Qualities: burrow into flesh."}
  - {id: spiderlord, name: Spiderlord, health: 16, armour: 3, damage: "d8+4", tags: [solitary, large, devious, intelligent, close, reach], text: "Attack: mandibles. Qualities: burrowing."}
  - {id: troglodyte, name: Troglodyte, health: 10, armour: 1, damage: "d8", tags: [group, organized, close], text: "Attack: club."}

  # Denizens of the Swamp
  - {id: bakunawa, name: Bakunawa, health: 16, armour: 2, damage: "d10+3", piercing: 1, tags: [solitary, large, intelligent, messy, forceful, close, reach], text: "Attack: bite. Qualities: amphibious."}
  - {id: basilisk, name: Basilisk, health: 12, armour: 2, damage: "d10", tags: [solitary, hoarder, close], text: "Attack: bite."}
  - {id: black-pudding, name: Black Pudding, health: 15, armour: 1, damage: "d10", ignores_armour: true, tags: [solitary, amorphous, close], text: "Attack: corrosive touch. Qualities: amorphous."}
  - {id: coutal, name: Coutal, health: 12, armour: 2, damage: "d8", ignores_armour: true, tags: [solitary, intelligent, devious, close], text: "Attack: light ray. Qualities: wings, halo."}
  - {id: crocodilian, name: Crocodilian, health: 10, armour: 2, damage: "d8+3", tags: [group, large, close, reach], text: "Attack: bite. Qualities: amphibious, camouflage."}
  - {id: doppelganger, name: Doppelgänger, health: 12, armour: 0, damage: "d6", tags: [solitary, devious, intelligent, close], text: "Attack: dagger. Qualities: shapeshifting."}
  - {id: dragon-turtle, name: Dragon Turtle, health: 20, armour: 4, damage: "d10+3", tags: [solitary, huge, cautious, reach], text: "Attack: bite. Qualities: shell, amphibious."}
  - {id: dragon-whelp, name: Dragon Whelp, health: 16, armour: 3, damage: "d10+2", tags: [solitary, small, intelligent, cautious, hoarder, close, near], text: "Attack: elemental breath. Qualities: wings, elemental blood."}
  - {id: ekek, name: Ekek, health: 3, armour: 1, damage: "d6", tags: [horde, close], text: "Attack: talons. Qualities: wing-arms."}
  - {id: fire-eels, name: Fire Eels, health: 3, armour: 0, damage: "d6-2", ignores_armour: true, tags: [horde, tiny, hand], text: "Attack: burning touch. Qualities: flammable oil, aquatic."}
  - {id: frogman, name: Frogman, health: 7, armour: 1, damage: "d6", tags: [horde, small, intelligent, close], text: "Attack: spear. Qualities: amphibious."}
  - {id: hydra, name: Hydra, health: 16, armour: 2, damage: "d10+3", tags: [solitary, large, close, reach], text: "Attack: bite. Qualities: many heads, dies only by the heart."}
  - {id: kobold, name: Kobold, health: 3, armour: 1, damage: "d6", tags: [horde, small, stealthy, intelligent, organized, close, reach], text: "Attack: spear. Qualities: dragon connection."}
  - {id: lizardman, name: Lizardman, health: 6, armour: 2, damage: "d8", tags: [group, stealthy, intelligent, organized, close, reach], text: "Attack: spear. Qualities: amphibious."}
  - {id: medusa, name: Medusa, health: 12, armour: 0, damage: "d6", tags: [solitary, devious, intelligent, hoarder, close], text: "Attack: claws. Qualities: petrifying gaze."}
  - {id: sahuagin, name: Sahuagin, health: 3, armour: 2, damage: "d6+4", piercing: 1, tags: [horde, intelligent, close, forceful, messy], text: "Attack: endless teeth. Qualities: amphibious."}
  - {id: sauropod, name: Sauropod, health: 18, armour: 4, damage: "d10+5", tags: [group, huge, cautious, reach], text: "Attack: trample. Qualities: armor plated body."}
  - {id: swamp-shambler, name: Swamp Shambler, health: 23, armour: 1, damage: "d10+1", tags: [solitary, large, magical, close, reach, forceful], text: "Attack: lash. Qualities: swamp form."}
  - {id: troll, name: Troll, health: 20, armour: 1, damage: "d10+3", tags: [solitary, large, close, reach, forceful], text: "Attack: club. Qualities: regeneration."}
  - {id: will-o-wisp, name: Will-o-wisp, health: 12, armour: 0, damage: "w[2d8]-2", tags: [solitary, tiny, magical, near], text: "Attack: ray. Qualities: body of light."}

  # Legions of the Undead
  - {id: abomination, name: Abomination, health: 20, armour: 1, damage: "d10+3", tags: [solitary, large, construct, terrifying, close, reach, forceful], text: "Attack: slam. Qualities: many limbs and heads."}
  - {id: banshee, name: Banshee, health: 16, armour: 0, damage: "d10", tags: [solitary, magical, intelligent, near], text: "Attack: scream. Qualities: insubstantial."}
  - {id: devourer, name: Devourer, health: 16, armour: 1, damage: "d10+3", tags: [solitary, large, intelligent, hoarder, close, reach, forceful], text: "Attack: smash."}
  - {id: dragonbone, name: Dragonbone, health: 20, armour: 2, damage: "d10+3", piercing: 3, tags: [solitary, huge, reach, messy], text: "Attack: bite."}
  - {id: draugr, name: Draugr, health: 7, armour: 2, damage: "d6+1", tags: [horde, organized, close, reach], text: "Attack: rusty sword. Qualities: icy touch."}
  - {id: ghost, name: Ghost, health: 16, armour: 0, damage: "d6", tags: [solitary, devious, terrifying, close, reach], text: "Attack: phantom touch. Qualities: insubstantial."}
  - {id: ghoul, name: Ghoul, health: 10, armour: 1, damage: "d8", piercing: 1, tags: [group, close, messy], text: "Attack: talons."}
  - {id: lich, name: Lich, health: 16, armour: 5, damage: "d10+3", ignores_armour: true, tags: [solitary, magical, intelligent, cautious, hoarder, construct, near, far], text: "Attack: magical force."}
  - {id: mohrg, name: Mohrg, health: 10, armour: 0, damage: "d8", tags: [group, close], text: "Attack: bite."}
  - {id: mummy, name: Mummy, health: 16, armour: 1, damage: "d10+2", tags: [solitary, divine, hoarder, close], text: "Attack: smash."}
  - {id: nightwing, name: Nightwing, health: 7, armour: 1, damage: "d6", tags: [horde, stealthy, close], text: "Attack: rend. Qualities: wings."}
  - {id: shadow, name: Shadow, health: 11, armour: 4, damage: "d6+1", tags: [horde, large, magical, construct, close, reach], text: "Attack: shadow touch. Qualities: shadow form."}
  - {id: sigben, name: Sigben, health: 11, armour: 2, damage: "d6+1", tags: [horde, large, construct, close, reach], text: "Attack: tail whip. Qualities: vampire spawn."}
  - {id: skeleton, name: Skeleton, health: 7, armour: 1, damage: "d6", tags: [horde, close], text: "Attack: slam."}
  - {id: spectre, name: Spectre, health: 12, armour: 0, damage: "d10", tags: [solitary, hoarder, close], text: "Attack: withering touch. Qualities: insubstantial."}
  - {id: vampire, name: Vampire, health: 10, armour: 2, damage: "d8+5", piercing: 1, tags: [group, stealthy, organized, intelligent, close, forceful], text: "Attack: supernatural force. Qualities: changing form, ancient mind."}
  - {id: wight-wolf, name: Wight-Wolf, health: 7, armour: 1, damage: "d6+1", piercing: 1, tags: [horde, organized, intelligent, close], text: "Attack: pounce. Qualities: shadow form."}
  - {id: zombie, name: Zombie, health: 11, armour: 1, damage: "d6", tags: [horde, close], text: "Attack: bite."}

  # The Dark Woods
  - {id: assassin-vine, name: Assassin Vine, health: 15, armour: 1, damage: "d10", piercing: 1, tags: [solitary, stealthy, amorphous, close, reach, messy], text: "Attack: thorns. Qualities: plant."}
  - {id: blink-dog, name: Blink Dog, health: 6, armour: 4, damage: "d8", tags: [group, small, magical, organized, close], text: "Attack: bite. Qualities: illusion."}
  - {id: centaur, name: Centaur, health: 11, armour: 1, damage: "d6+2", piercing: 1, tags: [horde, large, organized, intelligent, close, reach, near], text: "Attack: bow. Qualities: horse-bodied."}
  - {id: chaos-ooze, name: Chaos Ooze, health: 23, armour: 1, damage: "d10", ignores_armour: true, tags: [solitary, planar, terrifying, amorphous, close], text: "Attack: warping touch. Qualities: ooze, planar shards."}
  - {id: cockatrice, name: Cockatrice, health: 6, armour: 1, damage: "d8", tags: [group, small, hoarder, close], text: "Attack: beak. Qualities: stone touch."}
  - {id: dryad, name: Dryad, health: 12, armour: 2, damage: "w[2d8]", tags: [solitary, magical, intelligent, devious, close], text: "Attack: crushing vines. Qualities: plant."}
  - {id: eagle-lord, name: Eagle Lord, health: 10, armour: 1, damage: "b[2d8]+1", piercing: 1, tags: [group, large, organized, intelligent, close, reach], text: "Attack: talons. Qualities: mighty wings."}
  - {id: elvish-warrior, name: Elvish Warrior, health: 3, armour: 2, damage: "b[2d6]", tags: [horde, intelligent, organized, close], text: "Attack: sword. Qualities: sharp sense."}
  - {id: elvish-high-arcanist, name: Elvish High Arcanist, health: 12, armour: 0, damage: "d10", ignores_armour: true, tags: [solitary, magical, intelligent, organized, near, far], text: "Attack: arcane fire. Qualities: sharp senses."}
  - {id: griffin, name: Griffin, health: 10, armour: 1, damage: "d8+3", tags: [group, large, organized, close, reach, forceful], text: "Attack: talons. Qualities: wings."}
  - {id: hill-giant, name: Hill Giant, health: 10, armour: 1, damage: "d8+3", tags: [group, huge, intelligent, organized, reach, near, far, forceful], text: "Attack: thrown rocks."}
  - {id: ogre, name: Ogre, health: 10, armour: 1, damage: "d8+5", tags: [group, large, intelligent, close, reach, forceful], text: "Attack: club."}
  - {id: razor-boar, name: Razor Boar, health: 16, armour: 1, damage: "d10", piercing: 3, tags: [solitary, close, messy], text: "Attack: tusks."}
  - {id: satyr, name: Satyr, health: 10, armour: 1, damage: "w[2d8]", tags: [group, devious, magical, hoarder, close], text: "Attack: charge. Qualities: enchantment."}
  - {id: sprite, name: Sprite, health: 3, armour: 0, damage: "w[2d4]", tags: [horde, tiny, stealthy, magical, devious, intelligent, hand], text: "Attack: dagger. Qualities: wings, fey magic."}
  - {id: treant, name: Treant, health: 21, armour: 4, damage: "d10+5", tags: [group, huge, intelligent, amorphous, reach, forceful], text: "Attack: walloping branches. Qualities: wooden."}
  - {id: werewolf, name: Werewolf, health: 12, armour: 1, damage: "d10+2", piercing: 1, tags: [solitary, intelligent, close, messy], text: "Attack: bite. Qualities: weak to silver."}
  - {id: worg, name: Worg, health: 3, armour: 1, damage: "d6", tags: [horde, organized, close], text: "Attack: bite."}

  # Ravenous Hordes
  - {id: formian-drone, name: Formian Drone, health: 7, armour: 4, damage: "d6", tags: [horde, organized, cautious, close], text: "Attack: bite. Qualities: hive connection, insectoid."}
  - {id: formian-taskmaster, name: Formian Taskmaster, health: 6, armour: 3, damage: "d8", tags: [group, organized, intelligent, close, reach], text: "Attack: spiked whip. Qualities: hive connection, insectoid."}
  - {id: formian-centurion, name: Formian Centurion, health: 7, armour: 3, damage: "b[2d6]+2", tags: [horde, intelligent, organized, close, reach], text: "Attack: barbed spear. Qualities: hive connection, insectoid, wings."}
  - {id: formian-queen, name: Formian Queen, health: 24, armour: 3, damage: "d10+5", tags: [solitary, huge, organized, intelligent, hoarder, reach, forceful], text: "Attack: crushing mandibles. Qualities: hive connection, insectoid."}
  - {id: gnoll-tracker, name: Gnoll Tracker, health: 6, armour: 1, damage: "d8", tags: [group, organized, intelligent, near, far], text: "Attack: bow. Qualities: scent-tracker."}
  - {id: gnoll-emissary, name: Gnoll Emissary, health: 18, armour: 1, damage: "d10+2", tags: [solitary, divine, intelligent, organized, close, reach], text: "Attack: ceremonial dagger. Qualities: scent."}
  - {id: gnoll-alpha, name: Gnoll Alpha, health: 12, armour: 2, damage: "b[2d10]", piercing: 1, tags: [solitary, intelligent, organized, close], text: "Attack: sword. Qualities: scent."}
  - {id: orc-bloodwarrior, name: Orc Bloodwarrior, health: 3, armour: 0, damage: "d6+2", piercing: 1, tags: [horde, intelligent, organized, close, messy], text: "Attack: jagged blade."}
  - {id: orc-berserker, name: Orc Berserker, health: 20, armour: 0, damage: "d10+5", tags: [solitary, large, divine, intelligent, organized, close, reach], text: "Attack: cleaver. Qualities: mutations."}
  - {id: orc-breaker, name: Orc Breaker, health: 16, armour: 0, damage: "d10+3", ignores_armour: true, tags: [solitary, large, close, reach, forceful], text: "Attack: hammer."}
  - {id: orc-one-eye, name: Orc One-Eye, health: 6, armour: 0, damage: "d8+2", ignores_armour: true, tags: [group, divine, magical, intelligent, organized, close, reach, near, far], text: "Attack: inflict wounds. Qualities: one eye."}
  - {id: orc-shaman, name: Orc Shaman, health: 12, armour: 0, damage: "d10", ignores_armour: true, tags: [solitary, intelligent, organized, close, reach, near, far], text: "Attack: elemental blast. Qualities: elemental power."}
  - {id: orc-slaver, name: Orc Slaver, health: 3, armour: 0, damage: "d6", tags: [horde, stealthy, intelligent, organized, close, reach], text: "Attack: whip."}
  - {id: orc-shadowhunter, name: Orc Shadowhunter, health: 10, armour: 0, damage: "d10", piercing: 1, tags: [solitary, stealthy, magical, intelligent, close, reach], text: "Attack: poisoned dagger. Qualities: shadow cloak."}
  - {id: orc-warchief, name: Orc Warchief, health: 16, armour: 0, damage: "b[2d10]+2", tags: [solitary, intelligent, organized, close, reach], text: "Attack: iron sword of ages. Qualities: one-eye blessings, shaman blessings, warded against mortals."}
  - {id: triton-spy, name: Triton Spy, health: 12, armour: 2, damage: "w[2d10]", tags: [solitary, stealthy, intelligent, organized, close, near], text: "Attack: trident. Qualities: aquatic."}
  - {id: triton-tidecaller, name: Triton Tidecaller, health: 6, armour: 2, damage: "d8+2", ignores_armour: true, tags: [group, divine, magical, intelligent, near, far], text: "Attack: waves. Qualities: aquatic, mutations."}
  - {id: triton-sub-mariner, name: Triton Sub-Mariner, health: 6, armour: 3, damage: "b[2d8]", tags: [group, organized, intelligent, close, near, far], text: "Attack: harpoon. Qualities: aquatic."}
  - {id: triton-noble, name: Triton Noble, health: 6, armour: 2, damage: "d8", tags: [group, organized, intelligent, close, near, far], text: "Attack: trident. Qualities: aquatic."}

  # Twisted Experiments
  - {id: bulette, name: Bulette, health: 20, armour: 3, damage: "d10+5", piercing: 3, tags: [solitary, huge, construct, close, forceful], text: "Attack: bite. Qualities: burrowing."}
  - {id: chimera, name: Chimera, health: 16, armour: 1, damage: "d10+1", tags: [solitary, large, construct, reach], text: "Attack: bite."}
  - {id: derro, name: Derro, health: 3, armour: 2, damage: "d6", tags: [horde, devious, intelligent, organized, close], text: "Attack: pickaxe. Qualities: telepathy."}
  - {id: digester, name: Digester, health: 16, armour: 1, damage: "d10+1", ignores_armour: true, tags: [solitary, large, construct, close, reach], text: "Attack: acid. Qualities: digest acid secretion."}
  - {id: ethereal-filcher, name: Ethereal Filcher, health: 12, armour: 1, damage: "w[2d8]", tags: [solitary, devious, planar, close, reach], text: "Attack: stolen dagger. Qualities: burrowing."}
  - {id: ettin, name: Ettin, health: 16, armour: 1, damage: "d10+3", tags: [solitary, large, construct, close, reach, forceful], text: "Attack: club. Qualities: two heads."}
  - {id: girallon, name: Girallon, health: 20, armour: 1, damage: "d10+5", tags: [solitary, huge, reach, forceful], text: "Attack: rending hands. Qualities: many arms."}
  - {id: iron-golem, name: Iron Golem, health: 10, armour: 3, damage: "d8+5", tags: [group, large, construct, close, reach, forceful], text: "Attack: metal fists. Qualities: metal."}
  - {id: flesh-golem, name: Flesh Golem, health: 3, armour: 0, damage: "d6+2", tags: [horde, close, forceful], text: "Attack: miscellaneous claws and teeth. Qualities: many body parts."}
  - {id: kraken, name: Kraken, health: 20, armour: 2, damage: "d10+5", tags: [solitary, huge, reach, forceful], text: "Attack: giant tentacles. Qualities: aquatic."}
  - {id: manticore, name: Manticore, health: 16, armour: 3, damage: "d10+1", piercing: 1, tags: [solitary, large, construct, close, reach, messy], text: "Attack: stinger. Qualities: wings."}
  - {id: owlbear, name: Owlbear, health: 12, armour: 2, damage: "d10", tags: [solitary, construct, close], text: "Attack: claws."}
  - {id: pegasus, name: Pegasus, health: 10, armour: 1, damage: "d8", tags: [group, construct, close], text: "Attack: sharp hooves. Qualities: wings."}
  - {id: rust-monster, name: Rust Monster, health: 6, armour: 3, damage: "d8", ignores_armour: true, tags: [group, construct, close], text: "Attack: corrosive touch. Qualities: corrosive touch."}
  - {id: xorn, name: Xorn, health: 12, armour: 2, damage: "d10", tags: [solitary, large, construct, close, reach], text: "Attack: maw. Qualities: burrowing."}

  # The Lower Depths
  - {id: aboleth, name: Aboleth, health: 18, armour: 0, damage: "d10+3", tags: [group, huge, intelligent, reach], text: "Attack: tentacle. Qualities: telepathy."}
  - {id: apocalypse-dragon, name: Apocalypse Dragon, health: 26, armour: 5, damage: "b[2d12]+9", piercing: 4, tags: [solitary, huge, magical, divine, reach, forceful, messy], text: "Attack: bite. Qualities: a hide of thick metal, uncanny knowledge, wings."}
  - {id: chaos-spawn, name: Chaos Spawn, health: 19, armour: 1, damage: "d10", tags: [solitary, amorphous, close, reach], text: "Attack: chaotic touch. Qualities: chaos form."}
  - {id: chuul, name: Chuul, health: 10, armour: 4, damage: "d8+1", piercing: 3, tags: [group, large, cautious, close, reach, messy], text: "Attack: claws. Qualities: amphibious."}
  - {id: deep-elf-assassin, name: Deep Elf Assassin, health: 6, armour: 1, damage: "d8", piercing: 1, tags: [group, intelligent, organized, close], text: "Attack: poisoned blade."}
  - {id: deep-elf-swordmaster, name: Deep Elf Swordmaster, health: 6, armour: 2, damage: "b[2d8]+2", piercing: 1, tags: [group, intelligent, organized, close], text: "Attack: barbed blade."}
  - {id: deep-elf-priest, name: Deep Elf Priest, health: 14, armour: 0, damage: "d10+2", tags: [solitary, divine, intelligent, organized, close, reach], text: "Attack: smite. Qualities: divine connection."}
  - {id: dragon, name: Dragon, health: 16, armour: 5, damage: "b[2d12]+5", piercing: 4, tags: [solitary, huge, terrifying, cautious, hoarder, reach, messy], text: "Attack: bite. Qualities: elemental blood, wings."}
  - {id: gray-render, name: Gray Render, health: 16, armour: 1, damage: "d10+3", piercing: 3, tags: [solitary, large, close, reach, forceful], text: "Attack: rending claws."}
  - {id: magmin, name: Magmin, health: 7, armour: 4, damage: "d6+2", tags: [horde, intelligent, organized, hoarder, close, reach], text: "Attack: flaming hammer. Qualities: fiery blood."}
  - {id: minotaur, name: Minotaur, health: 16, armour: 1, damage: "d10+1", tags: [solitary, large, close, reach], text: "Attack: axe. Qualities: never lost."}
  - {id: naga, name: Naga, health: 12, armour: 2, damage: "d10", tags: [solitary, intelligent, organized, hoarder, magical, close, reach], text: "Attack: bite."}
  - {id: salamander, name: Salamander, health: 7, armour: 3, damage: "b[2d6]+3", tags: [horde, large, intelligent, organized, planar, close, reach, near], text: "Attack: flaming spear. Qualities: burrowing."}

  # Planar Powers
  - {id: angel, name: Angel, health: 18, armour: 4, damage: "b[2d10]+4", ignores_armour: true, tags: [solitary, terrifying, divine, intelligent, organized, close, forceful], text: "Attack: sword of flames. Qualities: wings."}
  - {id: barbed-devil, name: Barbed Devil, health: 16, armour: 3, damage: "d10+3", piercing: 3, tags: [solitary, large, planar, terrifying, close, reach, messy], text: "Attack: spines. Qualities: spines."}
  - {id: chain-devil, name: Chain Devil, health: 12, armour: 3, damage: "d10", ignores_armour: true, tags: [solitary, planar, close, reach], text: "Attack: crush."}
  - {id: concept-elemental, name: Concept Elemental, tags: [solitary, devious, planar, amorphous], text: "Qualities: ideal form."}
  - {id: corrupter, name: Corrupter, health: 12, armour: 0, damage: "w[2d8]", tags: [solitary, devious, planar, hoarder, close], text: "Attack: secret dagger."}
  - {id: djinn, name: Djinn, health: 14, armour: 4, damage: "d8+1", ignores_armour: true, tags: [group, large, magical, close, reach], text: "Attack: flame. Qualities: made of flame."}
  - {id: hell-hound, name: Hell Hound, health: 10, armour: 1, damage: "d8", tags: [group, planar, organized, close], text: "Attack: fiery bite. Qualities: hide of shadow."}
  - {id: imp, name: Imp, health: 7, armour: 1, damage: "d6", ignores_armour: true, tags: [horde, planar, intelligent, organized, close, near, far], text: "Attack: flame gout."}
  - {id: inevitable, name: Inevitable, health: 21, armour: 5, damage: "d10+1", tags: [group, large, magical, cautious, amorphous, planar, close, reach], text: "Attack: hammer. Qualities: made of order."}
  - {id: larvae, name: Larvae, health: 10, armour: 0, damage: "w[2d4]", tags: [horde, devious, planar, intelligent, close], text: "Attack: slime."}
  - {id: nightmare, name: Nightmare, health: 7, armour: 4, damage: "d6+1", tags: [horde, large, magical, terrifying, planar, close, reach], text: "Attack: trample. Qualities: flame and shadow."}
  - {id: quasit, name: Quasit, health: 7, armour: 2, damage: "d6", tags: [horde, planar, close], text: "Attack: hellish weaponry. Qualities: adaptable form."}
  - {id: the-tarrasque, name: The Tarrasque, tags: [solitary, huge, planar], text: "Qualities: impervious."}
  - {id: word-demon, name: Word Demon, tags: [solitary, planar, magical]}

  # Folk of the Realm
  - {id: acolyte, name: Acolyte}
  - {id: adventurer, name: Adventurer, health: 3, armour: 1, damage: "d6", tags: [horde, intelligent, close], text: "Attack: sword. Qualities: endless enthusiasm."}
  - {id: bandit, name: Bandit, health: 3, armour: 1, damage: "d6", tags: [horde, intelligent, organized, close], text: "Attack: dirk."}
  - {id: bandit-king, name: Bandit King, health: 12, armour: 1, damage: "b[2d10]", tags: [solitary, intelligent, organized, close], text: "Attack: trusty knife."}
  - {id: fool, name: Fool}
  - {id: guardsman, name: Guardsman, health: 6, armour: 1, damage: "d8", tags: [group, intelligent, organized, close, reach], text: "Attack: spear."}
  - {id: halfling-thief, name: Halfling Thief, health: 12, armour: 1, damage: "w[2d8]", tags: [solitary, small, intelligent, stealthy, devious, close], text: "Attack: dagger."}
  - {id: hedge-wizard, name: Hedge Wizard, tags: [magical]}
  - {id: high-priest, name: High Priest}
  - {id: hunter, name: Hunter, health: 6, armour: 1, damage: "d6", tags: [group, intelligent, near, far], text: "Attack: ragged bow."}
  - {id: knight, name: Knight, health: 12, armour: 4, damage: "b[2d10]", tags: [solitary, intelligent, organized, cautious, close], text: "Attack: sword."}
  - {id: merchant, name: Merchant}
  - {id: noble, name: Noble}
  - {id: peasant, name: Peasant}
  - {id: rebel, name: Rebel, health: 3, armour: 1, damage: "d6", tags: [horde, intelligent, organized, close], text: "Attack: axe."}
  - {id: soldier, name: Soldier, health: 3, armour: 1, damage: "d6", tags: [horde, intelligent, organized, close, reach], text: "Attack: spear."}
  - {id: spy, name: Spy}
  - {id: tinkerer, name: Tinkerer}
