version: 1
title: RPLIDAR S2
note: >-
  It takes 32000 samples a second. The range is that on white surfaces; on dark ones it reaches about 10
  m. An accuracy of 3 cm is taken as two standard deviations.
name: lidar
vendor_mesh: rplidar
body:
  cylinder: {radius: 38.5mm, length: 38.9mm}
  pose: [0, 0, -10mm, 0, 0, 0]
  colour: [0.04, 0.04, 0.045]
  mass: 0.19
  unverified: true
sensors:
  - type: gpu_lidar
    settings:
      lidar/scan/horizontal/min_angle: -180deg
      lidar/sweep: clockwise
      lidar/intensity: reflectivity
    unverified:
      lidar/scan/horizontal/samples: 3200
      lidar/scan/horizontal/max_angle: 179.8875deg
      lidar/range/min: 0.05
      lidar/range/max: 30
      lidar/noise/stddev: 15mm
      update_rate: 10
      lidar/dark_range: 10
      lidar/weak_noise: 20mm
    modes:
      - {lidar/scan/horizontal/samples: 3200, lidar/scan/horizontal/max_angle: 179.8875deg, update_rate: 10, unverified: true}
      - {lidar/scan/horizontal/samples: 4000, lidar/scan/horizontal/max_angle: 179.91deg, update_rate: 8, unverified: true}
      - {lidar/scan/horizontal/samples: 2133, lidar/scan/horizontal/max_angle: 179.831224deg, update_rate: 15, unverified: true}
