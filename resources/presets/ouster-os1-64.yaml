version: 1
title: Ouster OS1-64
note: >-
  The first generation, on bright surfaces. On dark ones it reaches 40 m, with an error of up to 10 cm.
name: lidar
body:
  cylinder: {radius: 42.5mm, length: 73mm}
  pose: [0, 0, 0mm, 0, 0, 0]
  colour: [0.55, 0.56, 0.58]
  mass: 0.38
  unverified: true
sensors:
  - type: gpu_lidar
    settings:
      lidar/scan/horizontal/samples: 1024
      lidar/scan/horizontal/min_angle: -180deg
      lidar/scan/horizontal/max_angle: 179.648438deg
      lidar/scan/vertical/samples: 64
      lidar/scan/vertical/min_angle: -16.6deg
      lidar/scan/vertical/max_angle: 16.6deg
      lidar/range/min: 0.8
      lidar/range/max: 120
      lidar/noise/stddev: 15mm
      update_rate: 10
      lidar/sweep: clockwise
      lidar/intensity: signal
      lidar/dark_range: 40
    unverified:
      lidar/weak_noise: 20mm
      lidar/divergence: 0.18deg
    modes:
      - {lidar/scan/horizontal/samples: 1024, lidar/scan/horizontal/max_angle: 179.648438deg, update_rate: 10}
      - {lidar/scan/horizontal/samples: 512, lidar/scan/horizontal/max_angle: 179.296875deg, update_rate: 10}
      - {lidar/scan/horizontal/samples: 2048, lidar/scan/horizontal/max_angle: 179.824219deg, update_rate: 10}
      - {lidar/scan/horizontal/samples: 512, lidar/scan/horizontal/max_angle: 179.296875deg, update_rate: 20}
      - {lidar/scan/horizontal/samples: 1024, lidar/scan/horizontal/max_angle: 179.648438deg, update_rate: 20}
