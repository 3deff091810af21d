version: 1
title: Xtion Pro Live
note: >-
  The colour imager's place is unverified.
name: camera
vendor_mesh: xtion
body:
  box: [35mm, 180mm, 25mm]
  pose: [-18mm, -12.5mm, 0, 0, 0, 0]
  colour: [0.04, 0.04, 0.045]
  mass: 0.17
  unverified: true
sensors:
  - name: depth
    type: depth_camera
    settings:
      camera/horizontal_fov: 58deg
      camera/clip/near: 0.8
      camera/clip/far: 3.5
    unverified:
      camera/image/width: 640
      camera/image/height: 480
      update_rate: 30
      camera/depth/model: structured_light
    modes:
      - {camera/image/width: 640, camera/image/height: 480, update_rate: 30, unverified: true}
      - {camera/image/width: 320, camera/image/height: 240, update_rate: 30, unverified: true}
      - {camera/image/width: 320, camera/image/height: 240, update_rate: 60, unverified: true}
  - name: color
    type: camera
    pose: [0, -25mm, 0, 0, 0, 0]
    unverified:
      camera/image/width: 1280
      camera/image/height: 1024
      camera/horizontal_fov: 58deg
      update_rate: 30
    modes:
      - {camera/image/width: 1280, camera/image/height: 1024, update_rate: 30, unverified: true}
      - {camera/image/width: 640, camera/image/height: 480, update_rate: 30, unverified: true}
      - {camera/image/width: 320, camera/image/height: 240, update_rate: 60, unverified: true}
