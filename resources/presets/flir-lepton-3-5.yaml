version: 1
title: FLIR Lepton 3.5
note: >-
  In high gain. The maker gives an NETD below 50 mK. The temporal noise was measured on a real Lepton 3,
  taking each of its counts as 10 mK.
name: thermal
body:
  box: [7.1mm, 12.7mm, 11.5mm]
  pose: [-4.05mm, 0mm, 0, 0, 0, 0]
  colour: [0.04, 0.04, 0.045]
  mass: 0.001
  unverified: true
sensors:
  - type: thermal_camera
    settings:
      camera/image/width: 160
      camera/image/height: 120
      camera/horizontal_fov: 57deg
      update_rate: 8.7
      camera/pixel_size: 12um
      thermal/resolution: 0.01
      thermal/min_temp: -10C
      thermal/max_temp: 140C
    unverified:
      thermal/netd: 24mK
      thermal/blur: 0.7
      thermal/time_constant: 12ms
      thermal/column_noise: 14mK
      thermal/noise_time: 1
      thermal/fixed_pattern: 15mK
      thermal/column_pattern: 7mK
      thermal/drift: 200mK
      thermal/correction_period: 180
