version: 1
title: Azure Kinect, narrow
note: >-
  The depth imager looks 6 degrees down. The maker gives only a bound for its error, 17 mm. The colour
  imager's place is unverified.
name: camera
vendor_mesh: azure
body:
  box: [126mm, 103mm, 39mm]
  pose: [-63.5mm, -16mm, 0, 0, 0, 0]
  colour: [0.55, 0.56, 0.58]
  mass: 0.44
  unverified: true
sensors:
  - name: depth
    type: depth_camera
    pose: [0, 0, 0, 0, 6deg, 0]
    settings:
      camera/image/width: 640
      camera/image/height: 576
      camera/horizontal_fov: 75deg
      update_rate: 30
      camera/clip/near: 0.5
      camera/clip/far: 3.86
      camera/depth/model: time_of_flight
    unverified:
      camera/depth/noise: 2mm
      camera/depth/noise_per_metre: 1mm
  - name: color
    type: camera
    pose: [0, -32mm, 0, 0, 0, 0]
    settings:
      camera/image/width: 3840
      camera/image/height: 2160
      camera/horizontal_fov: 90deg
      update_rate: 30
