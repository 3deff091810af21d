version: 1
title: SICK TiM571
note: >-
  The noise is the maker's figure for the TiM551 and TiM561. The real device also has a systematic error,
  of up to 6 cm on those models.
name: lidar
vendor_mesh: sick_tim
body:
  box: [60mm, 60mm, 86mm]
  pose: [0, 0, -19.5mm, 0, 0, 0]
  colour: [0.04, 0.04, 0.045]
  mass: 0.25
  unverified: true
sensors:
  - type: gpu_lidar
    settings:
      lidar/scan/horizontal/samples: 811
      lidar/scan/horizontal/min_angle: -135deg
      lidar/scan/horizontal/max_angle: 135deg
      lidar/range/min: 0.05
      lidar/range/max: 25
      update_rate: 15
      lidar/sweep: counterclockwise
      lidar/intensity: signal
    unverified:
      lidar/noise/stddev: 20mm
      lidar/dark_range: 8
      lidar/weak_noise: 20mm
