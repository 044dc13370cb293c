# Moves that more than one class lists. Spellcasting is in spellcasting.yaml.
moves:
  - id: armored
    name: Armored
    kind: class
    text: Clumsy armor does not hinder you.
    passives: [{gives: roll, value: "sum(lookup(clumsy, worn.tags))"}]

  - id: multiclass-dabbler
    name: Multiclass Dabbler
    kind: class
    text: &text Take a move of another class, as if you were one level lower.
    requires: [{when: "level >= if(class == 'cleric', 6, 2)", to: take, why: "That needs level 2, or 6 for a cleric."}]
    picks: &another-class
      - id: multiclass
        text: A move of another class.
        from: game.class_moves
        when: not has(class_moves, option) and not has(['multiclass-initiate', 'multiclass-master'], option)
        level: level - 1

  - id: multiclass-initiate
    name: Multiclass Initiate
    kind: class
    text: *text
    requires:
      - {when: "level >= if(class == 'bard', 2, 6)", to: take, why: "That needs level 6, or 2 for a bard."}
      - {when: "has(moves, 'multiclass-dabbler')", to: take, why: That needs Multiclass Dabbler.}
    picks: *another-class

  - id: multiclass-master
    name: Multiclass Master
    kind: class
    text: *text
    requires:
      - {when: level >= 6, to: take, why: That needs level 6.}
      - {when: "has(moves, 'multiclass-initiate')", to: take, why: That needs Multiclass Initiate.}
    picks: *another-class
