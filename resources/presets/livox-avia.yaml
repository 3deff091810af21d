version: 1
title: Livox Avia
note: >-
  In its non-repeating mode, with 240,000 points a second. The rosette turns at a Mid-70's rates. Gazebo gets
  rings with the same angles and number of points.
name: lidar
body:
  box: [91mm, 61.2mm, 64.8mm]
  pose: [-46mm, 0, 0, 0, 0, 0]
  colour: [0.55, 0.56, 0.58]
  mass: 0.498
  unverified: true
sensors:
  - type: gpu_lidar
    settings:
      lidar/scan/horizontal/samples: 150
      lidar/scan/horizontal/min_angle: -35deg
      lidar/scan/horizontal/max_angle: 35deg
      lidar/scan/vertical/samples: 160
      lidar/scan/vertical/min_angle: -38.6deg
      lidar/scan/vertical/max_angle: 38.6deg
      update_rate: 10
      lidar/pattern: rosette
      lidar/sweep: clockwise
      lidar/intensity: reflectivity
    unverified:
      lidar/range/min: 1
      lidar/range/max: 450
      lidar/noise/stddev: 20mm
      lidar/lasers: 6
      lidar/dark_range: 190
      lidar/divergence: 0.15deg
