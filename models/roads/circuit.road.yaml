# A circuit with every kind of section, in metres.
version: 1
close_loop: true
sections:
  - type: parking_area
    length: 3.6
    start_line: true
    left_lots: [{start: 0.5, spots: [free, occupied, blocked, free]}]
    right_lots: [{start: 1.1, spot_width: 0.55, spots: [occupied, free, blocked]}]
  - type: straight
    length: 1.4
    signs: [{kind: zone_30_start, at: 0.5}]
    markings: [{kind: zone_30_start, at: 0.5}]
  - {type: zebra_crossing}
  - {type: straight, length: 0.55}
  - type: left_arc
    radius: 1.5
    angle: 90deg
    middle_line: double_solid
    signs: [{kind: no_overtaking_start, at: 0}, {kind: sharp_turn_left, at: 1.3, angle: -35deg}]
  - type: straight
    length: 1
    signs: [{kind: no_overtaking_end, at: 0.1}]
  - {type: traffic_island}
  - type: straight
    length: 0.55
    signs: [{kind: zone_30_end, at: 0.25}]
    markings: [{kind: zone_30_end, at: 0.25}]
  - {type: intersection, turn: left, rule: stop}
  - type: straight
    length: 1.4
    obstacles: [{at: 0.5, offset: 0.2}]
  - {type: blocked_area, width: 0.12}
  - {type: cubic_bezier, p1: [1, 0], p2: [1.4, 0.8], p3: [2.4, 0.8], middle_line: dashed_solid}
  - {type: intersection, rule: priority_yield}
  - {type: custom, points: [[1.3, -0.1], [2.7, -0.05]]}
  - {type: quad_bezier, p1: [1.5, 0], p2: [1.1, 1.5], right_line: missing}
  - {type: right_arc, radius: 2.5, angle: 25deg}
  - type: left_arc
    radius: 2.3
    angle: 65deg
    obstacles: [{at: 0.8, offset: 0.2, depth: 0.35, height: 0.12}]
