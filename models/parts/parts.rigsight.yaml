version: 1
model: parts.sdf
record:
  formats: [coco, yolo]
  frames: 1000
  seed: 0
  splits: {train: 0.8, val: 0.1, test: 0.1}
  images: jpeg
  min_box: 6
  min_visible: 0.1
randomise:
  viewpoint:
    elevation: [25deg, 85deg]
  scatter:
    count: [3, 8]
    surface: ground
    pose: resting
    balance: classes
  distractors:
    count: [0, 5]
  textures: true
  lights: true
  lens: true
  noise: true
  empty:
    share: 0.05
classes:
  1: bolt
  2: bracket
  3: gear
  4: mug
  5: screwdriver
  6: tape
