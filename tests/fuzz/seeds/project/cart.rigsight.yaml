version: 1
model: cart.urdf
world: none
placement: [2, 0, 0, 0, 0, 90deg]
classes: {1: person}
motion:
  - model: cart
    waypoints: [[2, 0, 0], [2, 4, 0], [-1, 4, 0]]
    speed: 0.5
    turn_radius: 0.6
  - {joint: pan, loop: true, keyframes: [{time: 0, position: -45deg}, {time: 2, position: 45deg}]}
record: {formats: [coco], frames: 10, splits: {train: 0.8, val: 0.2}}
randomise: {viewpoint: {elevation: [25deg, 85deg]}, scatter: {count: [3, 8]}}
requirements:
  - {name: kerbs, object: 10cm, within: 2, sector: [-60deg, 60deg]}
