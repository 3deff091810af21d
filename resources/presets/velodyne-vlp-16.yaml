version: 1
title: Velodyne VLP-16
note: >-
  The maker gives an accuracy of 3 cm. The noise is that of one real sweep, which is about a quarter of it.
name: lidar
body:
  cylinder: {radius: 51.6mm, length: 71.7mm}
  pose: [0, 0, -2mm, 0, 0, 0]
  colour: [0.55, 0.56, 0.58]
  mass: 0.83
  unverified: true
sensors:
  - type: gpu_lidar
    settings:
      lidar/scan/horizontal/min_angle: -180deg
      lidar/scan/horizontal/max_angle: 179.8deg
      lidar/scan/vertical/samples: 16
      lidar/scan/vertical/min_angle: -15deg
      lidar/scan/vertical/max_angle: 15deg
      lidar/range/max: 100
      lidar/sweep: clockwise
      lidar/intensity: reflectivity
    unverified:
      lidar/scan/horizontal/samples: 1800
      lidar/range/min: 0.9
      lidar/noise/stddev: 6mm
      update_rate: 10
      lidar/dark_range: 50
      lidar/weak_noise: 20mm
      lidar/divergence: 0.17deg
    modes:
      - {lidar/scan/horizontal/samples: 1800, lidar/scan/horizontal/max_angle: 179.8deg, update_rate: 10, unverified: true}
      - {lidar/scan/horizontal/samples: 3600, lidar/scan/horizontal/max_angle: 179.9deg, update_rate: 5, unverified: true}
      - {lidar/scan/horizontal/samples: 1200, lidar/scan/horizontal/max_angle: 179.7deg, update_rate: 15, unverified: true}
      - {lidar/scan/horizontal/samples: 900, lidar/scan/horizontal/max_angle: 179.6deg, update_rate: 20, unverified: true}
