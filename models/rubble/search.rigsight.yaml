version: 1
model: world.sdf
classes: {1: person, 2: decoy}
motion:
  - model: drone
    orbit: {centre: [0.3, 0, 0.2], radius: 6, height: 3.6, period: 24, start: 205deg}
detect:
  hot_spots: {classes: [person]}
