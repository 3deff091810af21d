version: 1
title: Orbbec Astra
note: >-
  The first, long-range model. It uses structured light, so it is given the Kinect's errors. The colour
  imager's place is unverified.
name: camera
vendor_mesh: astra
body:
  box: [40mm, 165mm, 30mm]
  pose: [-20.5mm, -12.5mm, 0, 0, 0, 0]
  colour: [0.04, 0.04, 0.045]
  mass: 0.3
  unverified: true
sensors:
  - name: depth
    type: depth_camera
    settings:
      camera/image/width: 640
      camera/image/height: 480
    unverified:
      update_rate: 30
      camera/horizontal_fov: 58.4deg
      camera/clip/near: 0.6
      camera/clip/far: 8
      camera/depth/model: structured_light
    modes:
      - {camera/image/width: 640, camera/image/height: 480, update_rate: 30, unverified: true}
      - {camera/image/width: 640, camera/image/height: 480, update_rate: 10}
      - {camera/image/width: 320, camera/image/height: 240, update_rate: 30, unverified: true}
      - {camera/image/width: 160, camera/image/height: 120, update_rate: 30, unverified: true}
  - name: color
    type: camera
    pose: [0, -25mm, 0, 0, 0, 0]
    settings:
      camera/image/width: 640
      camera/image/height: 480
    unverified:
      update_rate: 30
      camera/horizontal_fov: 63.1deg
    modes:
      - {camera/image/width: 640, camera/image/height: 480, update_rate: 30, unverified: true}
      - {camera/image/width: 640, camera/image/height: 480, update_rate: 10}
      - {camera/image/width: 1280, camera/image/height: 960, update_rate: 7, unverified: true}
      - {camera/image/width: 320, camera/image/height: 240, update_rate: 30, unverified: true}
