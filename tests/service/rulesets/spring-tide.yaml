id: spring-tide
name: Lowlight at Spring Tide
extends: lowlight

meters:
  - {id: stress, max: 6}

moves:
  - id: dig-deep
    name: Dig Deep
    outcome:
      text: Mark 1 stress, and take +1 forward.
      effects: [{do: meter, meter: stress, amount: 1}, {do: modifier, value: 1}]
