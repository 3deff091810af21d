version: 1
title: Livox Mid-360
note: >-
  It measures 200,000 points a second. The pattern imitates the real one, and was not compared with it. Gazebo
  gets rings with the same angles and number of points.
name: lidar
body:
  box: [65mm, 65mm, 60mm]
  pose: [0, 0, -17mm, 0, 0, 0]
  colour: [0.55, 0.56, 0.58]
  mass: 0.265
  unverified: true
sensors:
  - type: gpu_lidar
    settings:
      lidar/scan/horizontal/samples: 400
      lidar/scan/horizontal/min_angle: -180deg
      lidar/scan/horizontal/max_angle: 179.1deg
      lidar/scan/vertical/samples: 50
      lidar/scan/vertical/min_angle: -7deg
      lidar/scan/vertical/max_angle: 52deg
      lidar/range/min: 0.1
      lidar/range/max: 70
      lidar/noise/stddev: 20mm
      update_rate: 10
      lidar/pattern: spiral
      lidar/lasers: 4
      lidar/sweep: counterclockwise
      lidar/intensity: reflectivity
      lidar/dark_range: 40
