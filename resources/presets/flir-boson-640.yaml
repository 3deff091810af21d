version: 1
title: FLIR Boson 640
note: >-
  With the 8.7 mm lens, in the best grade. Other lenses see about 95, 32 or 24 degrees, also unverified.
name: thermal
body:
  box: [25mm, 21mm, 21mm]
  pose: [-13mm, 0mm, 0, 0, 0, 0]
  colour: [0.04, 0.04, 0.045]
  mass: 0.02
  unverified: true
sensors:
  - type: thermal_camera
    settings:
      camera/image/width: 640
      camera/image/height: 512
      update_rate: 60
      thermal/netd: 40mK
    unverified:
      camera/horizontal_fov: 50deg
      camera/pixel_size: 12um
      thermal/blur: 0.6
      thermal/time_constant: 8ms
      thermal/fixed_pattern: 15mK
      thermal/column_pattern: 6mK
      thermal/drift: 150mK
      thermal/correction_period: 300
    modes:
      - {update_rate: 60}
      - {update_rate: 30, unverified: true}
      - {update_rate: 8.6, unverified: true}
