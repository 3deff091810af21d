version: 1
title: RPLIDAR A1
name: lidar
vendor_mesh: rplidar
body:
  cylinder: {radius: 35mm, length: 51mm}
  pose: [0, 0, -15mm, 0, 0, 0]
  colour: [0.04, 0.04, 0.045]
  mass: 0.17
  unverified: true
sensors:
  - type: gpu_lidar
    settings:
      lidar/scan/horizontal/samples: 360
      lidar/scan/horizontal/min_angle: -180deg
      lidar/scan/horizontal/max_angle: 179deg
      lidar/range/min: 0.15
      lidar/range/max: 12
      update_rate: 5.5
      lidar/sweep: clockwise
      lidar/intensity: reflectivity
    unverified:
      lidar/noise/stddev: 10mm
      lidar/dark_range: 6
      lidar/weak_noise: 20mm
    modes:
      - {lidar/scan/horizontal/samples: 360, lidar/scan/horizontal/max_angle: 179deg, update_rate: 5.5}
      - {lidar/scan/horizontal/samples: 720, lidar/scan/horizontal/max_angle: 179.5deg, update_rate: 5.5, unverified: true}
      - {lidar/scan/horizontal/samples: 1440, lidar/scan/horizontal/max_angle: 179.75deg, update_rate: 5.5, unverified: true}
      - {lidar/scan/horizontal/samples: 800, lidar/scan/horizontal/max_angle: 179.55deg, update_rate: 10, unverified: true}
