# A zebra crossing.
version: 1
sections:
  - {type: straight, length: 1.5}
  - {type: zebra_crossing}
  - {type: straight, length: 1}
