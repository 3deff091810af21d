version: 1
title: Kinect v1
note: >-
  Its errors were compared with real frames from 0.5 to 2 m. The colour imager's place is unverified.
name: camera
vendor_mesh: kinect
body:
  box: [65mm, 280mm, 38mm]
  pose: [-33mm, -12.5mm, 0, 0, 0, 0]
  colour: [0.04, 0.04, 0.045]
  mass: 0.56
  unverified: true
sensors:
  - name: depth
    type: depth_camera
    settings:
      camera/horizontal_fov: 57deg
      update_rate: 30
      camera/depth/model: structured_light
    unverified:
      camera/image/width: 640
      camera/image/height: 480
      camera/clip/near: 0.8
      camera/clip/far: 4
    modes:
      - {camera/image/width: 640, camera/image/height: 480, update_rate: 30, unverified: true}
      - {camera/image/width: 320, camera/image/height: 240, update_rate: 30, unverified: true}
      - {camera/image/width: 80, camera/image/height: 60, update_rate: 30, unverified: true}
  - name: color
    type: camera
    pose: [0, -25mm, 0, 0, 0, 0]
    settings:
      camera/image/width: 640
      camera/image/height: 480
      update_rate: 30
    unverified:
      camera/horizontal_fov: 62deg
    modes:
      - {camera/image/width: 640, camera/image/height: 480, update_rate: 30}
      - {camera/image/width: 640, camera/image/height: 480, update_rate: 15, unverified: true}
      - {camera/image/width: 1280, camera/image/height: 960, update_rate: 12, unverified: true}
