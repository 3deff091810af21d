version: 1
title: SICK LMS111
note: >-
  Steps of 0.25 degrees need the slower rate, 25 Hz. The body and the range come from the maker's URDF.
name: lidar
vendor_mesh: lms1xx
body:
  box: [105.6mm, 102.3mm, 161.8mm]
  pose: [-2mm, 0, -45mm, 0, 0, 0]
  colour: [0.55, 0.56, 0.58]
  mass: 1.1
sensors:
  - type: gpu_lidar
    settings:
      lidar/scan/horizontal/samples: 541
      lidar/scan/horizontal/min_angle: -135deg
      lidar/scan/horizontal/max_angle: 135deg
      lidar/range/min: 0.5
      lidar/range/max: 20
      lidar/sweep: counterclockwise
      lidar/intensity: signal
    unverified:
      lidar/noise/stddev: 12mm
      update_rate: 50
      lidar/dark_range: 18
      lidar/weak_noise: 20mm
    modes:
      - {lidar/scan/horizontal/samples: 541, lidar/scan/horizontal/max_angle: 135deg, update_rate: 50, unverified: true}
      - {lidar/scan/horizontal/samples: 541, lidar/scan/horizontal/max_angle: 135deg, update_rate: 25, unverified: true}
      - {lidar/scan/horizontal/samples: 1081, lidar/scan/horizontal/max_angle: 135deg, update_rate: 25, unverified: true}
