version: 1
title: Velodyne VLP-32C
note: >-
  The real rings crowd near the horizon, a third of a degree apart; here they are evenly spaced. An
  accuracy of 3 cm is taken as two standard deviations.
name: lidar
body:
  cylinder: {radius: 51.5mm, length: 87mm}
  pose: [0, 0, 0, 0, 0, 0]
  colour: [0.55, 0.56, 0.58]
  mass: 0.925
  unverified: true
sensors:
  - type: gpu_lidar
    settings:
      lidar/scan/horizontal/min_angle: -180deg
      lidar/sweep: clockwise
      lidar/intensity: reflectivity
    unverified:
      lidar/scan/horizontal/samples: 1800
      lidar/scan/horizontal/max_angle: 179.8deg
      lidar/scan/vertical/samples: 32
      lidar/scan/vertical/min_angle: -25deg
      lidar/scan/vertical/max_angle: 15deg
      lidar/range/min: 0.9
      lidar/range/max: 200
      lidar/noise/stddev: 15mm
      update_rate: 10
      lidar/dark_range: 80
      lidar/weak_noise: 20mm
      lidar/divergence: 0.17deg
    modes:
      - {lidar/scan/horizontal/samples: 1800, lidar/scan/horizontal/max_angle: 179.8deg, update_rate: 10, unverified: true}
      - {lidar/scan/horizontal/samples: 3600, lidar/scan/horizontal/max_angle: 179.9deg, update_rate: 5, unverified: true}
      - {lidar/scan/horizontal/samples: 1200, lidar/scan/horizontal/max_angle: 179.7deg, update_rate: 15, unverified: true}
      - {lidar/scan/horizontal/samples: 900, lidar/scan/horizontal/max_angle: 179.6deg, update_rate: 20, unverified: true}
