version: 1
title: Hesai XT32
note: >-
  The rings are 1 degree apart, as in the maker's angle file. The range starts just outside the body, and
  is that on bright surfaces.
name: lidar
body:
  cylinder: {radius: 51.5mm, length: 76mm}
  pose: [0, 0, -8.4mm, 0, 0, 0]
  colour: [0.04, 0.04, 0.045]
  mass: 0.8
  unverified: true
sensors:
  - type: gpu_lidar
    settings:
      lidar/scan/horizontal/min_angle: -180deg
      lidar/scan/vertical/samples: 32
      lidar/scan/vertical/min_angle: -16deg
      lidar/scan/vertical/max_angle: 15deg
      lidar/sweep: clockwise
      lidar/intensity: reflectivity
    unverified:
      lidar/scan/horizontal/samples: 2000
      lidar/scan/horizontal/max_angle: 179.82deg
      lidar/range/min: 0.06
      lidar/range/max: 120
      lidar/noise/stddev: 5mm
      update_rate: 10
      lidar/dark_range: 60
      lidar/weak_noise: 20mm
      lidar/divergence: 0.1deg
    modes:
      - {lidar/scan/horizontal/samples: 2000, lidar/scan/horizontal/max_angle: 179.82deg, update_rate: 10, unverified: true}
      - {lidar/scan/horizontal/samples: 4000, lidar/scan/horizontal/max_angle: 179.91deg, update_rate: 5, unverified: true}
      - {lidar/scan/horizontal/samples: 1000, lidar/scan/horizontal/max_angle: 179.64deg, update_rate: 20, unverified: true}
