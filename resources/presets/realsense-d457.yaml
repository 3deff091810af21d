version: 1
title: RealSense D457
note: >-
  A D455 in a sealed case with a GMSL link. Its figures and the places of its imagers are taken from the
  D455. The origin is the left infrared imager.
name: camera
body:
  box: [36mm, 124mm, 29mm]
  pose: [-18.5mm, -47.5mm, 0, 0, 0, 0]
  colour: [0.55, 0.56, 0.58]
  mass: 0.145
  unverified: true
# Gazebo Sim measures every baseline from the first plain camera, so that is the left eye.
sensors:
  - name: depth
    type: depth_camera
    settings:
      camera/depth/model: stereo
    unverified:
      camera/image/width: 848
      camera/image/height: 480
      update_rate: 30
      camera/horizontal_fov: 87deg
      camera/clip/near: 0.34
      camera/depth/baseline: 95mm
      camera/clip/far: 10
      camera/depth/disparity_noise: 0.12
      camera/depth/disparity_step: 0.03125
      camera/depth/max_disparity: 126
    modes:
      - {camera/image/width: 848, camera/image/height: 480, update_rate: 30, camera/horizontal_fov: 87deg, camera/clip/near: 0.34, unverified: true}
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 30, camera/horizontal_fov: 87deg, camera/clip/near: 0.52, unverified: true}
      - {camera/image/width: 848, camera/image/height: 480, update_rate: 60, camera/horizontal_fov: 87deg, camera/clip/near: 0.34, unverified: true}
      - {camera/image/width: 640, camera/image/height: 480, update_rate: 30, camera/horizontal_fov: 75deg, camera/clip/near: 0.32, unverified: true}
      - {camera/image/width: 640, camera/image/height: 360, update_rate: 90, camera/horizontal_fov: 87deg, camera/clip/near: 0.26, unverified: true}
      - {camera/image/width: 424, camera/image/height: 240, update_rate: 90, camera/horizontal_fov: 87deg, camera/clip/near: 0.18, unverified: true}
  - name: infra1
    type: camera
    enabled: false
    unverified:
      camera/image/width: 848
      camera/image/height: 480
      update_rate: 30
      camera/horizontal_fov: 87deg
      camera/image/format: L8
    modes:
      - {camera/image/width: 848, camera/image/height: 480, update_rate: 30, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 30, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 848, camera/image/height: 480, update_rate: 60, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 640, camera/image/height: 480, update_rate: 30, camera/horizontal_fov: 75deg, unverified: true}
      - {camera/image/width: 640, camera/image/height: 360, update_rate: 90, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 424, camera/image/height: 240, update_rate: 90, camera/horizontal_fov: 87deg, unverified: true}
  - name: infra2
    type: camera
    enabled: false
    pose: [0, -95mm, 0, 0, 0, 0]
    unverified:
      camera/image/width: 848
      camera/image/height: 480
      update_rate: 30
      camera/horizontal_fov: 87deg
      camera/image/format: L8
    modes:
      - {camera/image/width: 848, camera/image/height: 480, update_rate: 30, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 30, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 848, camera/image/height: 480, update_rate: 60, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 640, camera/image/height: 480, update_rate: 30, camera/horizontal_fov: 75deg, unverified: true}
      - {camera/image/width: 640, camera/image/height: 360, update_rate: 90, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 424, camera/image/height: 240, update_rate: 90, camera/horizontal_fov: 87deg, unverified: true}
  - name: color
    type: camera
    pose: [0, -59mm, 0, 0, 0, 0]
    unverified:
      camera/image/width: 1280
      camera/image/height: 800
      update_rate: 30
      camera/horizontal_fov: 90deg
    modes:
      - {camera/image/width: 1280, camera/image/height: 800, update_rate: 30, camera/horizontal_fov: 90deg, unverified: true}
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 30, camera/horizontal_fov: 90deg, unverified: true}
      - {camera/image/width: 848, camera/image/height: 480, update_rate: 60, camera/horizontal_fov: 90deg, unverified: true}
      - {camera/image/width: 640, camera/image/height: 480, update_rate: 30, camera/horizontal_fov: 79.6deg, unverified: true}
      - {camera/image/width: 640, camera/image/height: 360, update_rate: 90, camera/horizontal_fov: 90deg, unverified: true}
      - {camera/image/width: 424, camera/image/height: 240, update_rate: 90, camera/horizontal_fov: 90deg, unverified: true}
