version: 1
title: Hokuyo UTM-30LX
name: lidar
vendor_mesh: utm
body:
  box: [60mm, 60mm, 87mm]
  pose: [0, 0, -17mm, 0, 0, 0]
  colour: [0.04, 0.04, 0.045]
  mass: 0.21
  unverified: true
sensors:
  - type: gpu_lidar
    settings:
      lidar/scan/horizontal/samples: 1081
      lidar/scan/horizontal/min_angle: -135deg
      lidar/scan/horizontal/max_angle: 135deg
      lidar/range/max: 30
      lidar/sweep: counterclockwise
      lidar/intensity: signal
    unverified:
      lidar/range/min: 0.1
      lidar/noise/stddev: 15mm
      update_rate: 40
      lidar/dark_range: 12
      lidar/weak_noise: 20mm
