# One spot of each kind.
version: 1
sections:
  - {type: straight, length: 1}
  - {type: parking_area, right_lots: [{spots: [free, occupied, blocked]}]}
