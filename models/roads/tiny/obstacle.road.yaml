# A box in the right lane, after a sign.
version: 1
sections:
  - {type: straight, length: 3, obstacles: [{at: 2}], signs: [{kind: zone_30_start, at: 1.2}]}
