version: 1
title: RPLIDAR A2
note: >-
  The A2M8, which takes 8000 samples a second at any rate from 5 to 15 Hz. Revisions up to R3 reach only 8
  m.
name: lidar
vendor_mesh: rplidar
body:
  cylinder: {radius: 38mm, length: 41mm}
  pose: [0, 0, -10mm, 0, 0, 0]
  colour: [0.04, 0.04, 0.045]
  mass: 0.19
  unverified: true
sensors:
  - type: gpu_lidar
    settings:
      lidar/scan/horizontal/samples: 800
      lidar/scan/horizontal/min_angle: -180deg
      lidar/scan/horizontal/max_angle: 179.55deg
      lidar/range/max: 12
      update_rate: 10
      lidar/sweep: clockwise
      lidar/intensity: reflectivity
    unverified:
      lidar/range/min: 0.2
      lidar/noise/stddev: 10mm
      lidar/dark_range: 8
      lidar/weak_noise: 20mm
    modes:
      - {lidar/scan/horizontal/samples: 800, lidar/scan/horizontal/max_angle: 179.55deg, update_rate: 10}
      - {lidar/scan/horizontal/samples: 1600, lidar/scan/horizontal/max_angle: 179.775deg, update_rate: 5}
      - {lidar/scan/horizontal/samples: 533, lidar/scan/horizontal/max_angle: 179.324578deg, update_rate: 15}
