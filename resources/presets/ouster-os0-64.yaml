version: 1
title: Ouster OS0-64
note: >-
  Revision 6 or earlier, with evenly spaced rings, on bright surfaces. Each real unit's rings differ a
  little from these nominal angles.
name: lidar
body:
  cylinder: {radius: 42.5mm, length: 73.5mm}
  pose: [0, 0, 0.5mm, 0, 0, 0]
  colour: [0.55, 0.56, 0.58]
  mass: 0.447
  unverified: true
sensors:
  - type: gpu_lidar
    settings:
      lidar/scan/horizontal/samples: 1024
      lidar/scan/horizontal/min_angle: -180deg
      lidar/scan/horizontal/max_angle: 179.648438deg
      lidar/scan/vertical/samples: 64
      update_rate: 10
      lidar/sweep: clockwise
      lidar/intensity: signal
    unverified:
      lidar/scan/vertical/min_angle: -45deg
      lidar/scan/vertical/max_angle: 45deg
      lidar/range/min: 0.3
      lidar/range/max: 50
      lidar/noise/stddev: 15mm
      lidar/dark_range: 20
      lidar/weak_noise: 40mm
      lidar/divergence: 0.35deg
    modes:
      - {lidar/scan/horizontal/samples: 1024, lidar/scan/horizontal/max_angle: 179.648438deg, update_rate: 10}
      - {lidar/scan/horizontal/samples: 512, lidar/scan/horizontal/max_angle: 179.296875deg, update_rate: 10}
      - {lidar/scan/horizontal/samples: 2048, lidar/scan/horizontal/max_angle: 179.824219deg, update_rate: 10}
      - {lidar/scan/horizontal/samples: 512, lidar/scan/horizontal/max_angle: 179.296875deg, update_rate: 20}
      - {lidar/scan/horizontal/samples: 1024, lidar/scan/horizontal/max_angle: 179.648438deg, update_rate: 20}
