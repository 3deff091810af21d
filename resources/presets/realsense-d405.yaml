version: 1
title: RealSense D405
note: >-
  The origin is the left imager, which also gives the colour image. Depth is best from 7 to 50 cm. There
  is no projector, so the real device needs textured surfaces.
name: camera
vendor_mesh: d405
body:
  box: [23mm, 42mm, 42mm]
  pose: [-12mm, -9mm, 0, 0, 0, 0]
  colour: [0.55, 0.56, 0.58]
  mass: 0.06
# Gazebo Sim measures every baseline from the first plain camera, so that is the left eye.
sensors:
  - name: depth
    type: depth_camera
    settings:
      camera/depth/model: stereo
      camera/depth/baseline: 18mm
      camera/depth/projector: false
    unverified:
      camera/image/width: 848
      camera/image/height: 480
      update_rate: 30
      camera/horizontal_fov: 87deg
      camera/clip/near: 0.07
      camera/clip/far: 2
      camera/depth/disparity_noise: 0.1
      camera/depth/disparity_step: 0.03125
      camera/depth/max_disparity: 126
      camera/depth/surface_contrast: 0.3
    modes:
      - {camera/image/width: 848, camera/image/height: 480, update_rate: 30, camera/horizontal_fov: 87deg, camera/clip/near: 0.07, unverified: true}
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 30, camera/horizontal_fov: 87deg, camera/clip/near: 0.1, unverified: true}
      - {camera/image/width: 848, camera/image/height: 480, update_rate: 90, camera/horizontal_fov: 87deg, camera/clip/near: 0.07, unverified: true}
      - {camera/image/width: 640, camera/image/height: 360, update_rate: 90, camera/horizontal_fov: 87deg, camera/clip/near: 0.055, unverified: true}
      - {camera/image/width: 480, camera/image/height: 270, update_rate: 90, camera/horizontal_fov: 87deg, camera/clip/near: 0.045, unverified: true}
      - {camera/image/width: 424, camera/image/height: 240, update_rate: 90, camera/horizontal_fov: 87deg, camera/clip/near: 0.04, unverified: true}
  - name: infra1
    type: camera
    enabled: false
    settings:
      camera/image/format: L8
    unverified:
      camera/image/width: 848
      camera/image/height: 480
      update_rate: 30
      camera/horizontal_fov: 87deg
    modes:
      - {camera/image/width: 848, camera/image/height: 480, update_rate: 30, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 30, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 848, camera/image/height: 480, update_rate: 90, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 640, camera/image/height: 360, update_rate: 90, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 480, camera/image/height: 270, update_rate: 90, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 424, camera/image/height: 240, update_rate: 90, camera/horizontal_fov: 87deg, unverified: true}
  - name: infra2
    type: camera
    enabled: false
    pose: [0, -18mm, 0, 0, 0, 0]
    settings:
      camera/image/format: L8
    unverified:
      camera/image/width: 848
      camera/image/height: 480
      update_rate: 30
      camera/horizontal_fov: 87deg
    modes:
      - {camera/image/width: 848, camera/image/height: 480, update_rate: 30, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 30, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 848, camera/image/height: 480, update_rate: 90, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 640, camera/image/height: 360, update_rate: 90, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 480, camera/image/height: 270, update_rate: 90, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 424, camera/image/height: 240, update_rate: 90, camera/horizontal_fov: 87deg, unverified: true}
  - name: color
    type: camera
    unverified:
      camera/image/width: 848
      camera/image/height: 480
      update_rate: 30
      camera/horizontal_fov: 87deg
    modes:
      - {camera/image/width: 848, camera/image/height: 480, update_rate: 30, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 30, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 848, camera/image/height: 480, update_rate: 90, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 640, camera/image/height: 360, update_rate: 90, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 480, camera/image/height: 270, update_rate: 90, camera/horizontal_fov: 87deg, unverified: true}
      - {camera/image/width: 424, camera/image/height: 240, update_rate: 90, camera/horizontal_fov: 87deg, unverified: true}
