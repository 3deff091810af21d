version: 1
title: RealSense D455
note: >-
  The origin is the left infrared imager. Angles vary by up to 3 degrees from one unit to the next. Depth
  is best from 0.6 to 6 m, and starts at 0.52 m at 1280x720.
name: camera
vendor_mesh: d455
body:
  box: [26mm, 124mm, 29mm]
  pose: [-13.5mm, -47.5mm, 0, 0, 0, 0]
  colour: [0.55, 0.56, 0.58]
  mass: 0.116
# Gazebo Sim measures every baseline from the first plain camera, so that is the left eye.
sensors:
  - name: depth
    type: depth_camera
    settings:
      camera/horizontal_fov: 87deg
      camera/depth/model: stereo
      camera/depth/baseline: 95mm
      camera/depth/disparity_noise: 0.12
    unverified:
      camera/image/width: 848
      camera/image/height: 480
      update_rate: 30
      camera/clip/near: 0.34
      camera/clip/far: 10
      camera/depth/disparity_step: 0.03125
      camera/depth/max_disparity: 126
    modes:
      - {camera/image/width: 848, camera/image/height: 480, update_rate: 30, camera/horizontal_fov: 87deg, camera/clip/near: 0.34, unverified: true}
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 30, camera/horizontal_fov: 87deg, camera/clip/near: 0.52, unverified: true}
      - {camera/image/width: 848, camera/image/height: 480, update_rate: 90, camera/horizontal_fov: 87deg, camera/clip/near: 0.34, unverified: true}
      - {camera/image/width: 640, camera/image/height: 480, update_rate: 30, camera/horizontal_fov: 75deg, camera/clip/near: 0.32, unverified: true}
      - {camera/image/width: 640, camera/image/height: 360, update_rate: 90, camera/horizontal_fov: 87deg, camera/clip/near: 0.26, unverified: true}
      - {camera/image/width: 424, camera/image/height: 240, update_rate: 90, camera/horizontal_fov: 87deg, camera/clip/near: 0.18, unverified: true}
  - name: infra1
    type: camera
    enabled: false
    settings:
      camera/horizontal_fov: 87deg
      camera/image/format: L8
    unverified:
      camera/image/width: 848
      camera/image/height: 480
      update_rate: 30
    modes:
      - {camera/image/width: 848, camera/image/height: 480, update_rate: 30, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 30, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 848, camera/image/height: 480, update_rate: 90, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 640, camera/image/height: 480, update_rate: 30, camera/horizontal_fov: 75deg, unverified: true}
      - {camera/image/width: 640, camera/image/height: 360, update_rate: 90, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 424, camera/image/height: 240, update_rate: 90, camera/horizontal_fov: 87deg, unverified: true}
  - name: infra2
    type: camera
    enabled: false
    pose: [0, -95mm, 0, 0, 0, 0]
    settings:
      camera/horizontal_fov: 87deg
      camera/image/format: L8
    unverified:
      camera/image/width: 848
      camera/image/height: 480
      update_rate: 30
    modes:
      - {camera/image/width: 848, camera/image/height: 480, update_rate: 30, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 30, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 848, camera/image/height: 480, update_rate: 90, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 640, camera/image/height: 480, update_rate: 30, camera/horizontal_fov: 75deg, unverified: true}
      - {camera/image/width: 640, camera/image/height: 360, update_rate: 90, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 424, camera/image/height: 240, update_rate: 90, camera/horizontal_fov: 87deg, unverified: true}
  - name: color
    type: camera
    pose: [0, -59mm, 0, 0, 0, 0]
    settings:
      camera/image/width: 1280
      camera/image/height: 800
      camera/horizontal_fov: 90deg
      update_rate: 30
    modes:
      - {camera/image/width: 1280, camera/image/height: 800, update_rate: 30, camera/horizontal_fov: 90deg}
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 30, camera/horizontal_fov: 90deg, unverified: true}
      - {camera/image/width: 848, camera/image/height: 480, update_rate: 60, camera/horizontal_fov: 90deg, unverified: true}
      - {camera/image/width: 640, camera/image/height: 480, update_rate: 30, camera/horizontal_fov: 79.6deg, unverified: true}
      - {camera/image/width: 640, camera/image/height: 360, update_rate: 90, camera/horizontal_fov: 90deg, unverified: true}
      - {camera/image/width: 424, camera/image/height: 240, update_rate: 90, camera/horizontal_fov: 90deg, unverified: true}
