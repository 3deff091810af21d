# A right turn that must give way.
version: 1
sections:
  - {type: straight, length: 1}
  - {type: intersection, turn: right, rule: yield}
  - {type: straight, length: 1}
