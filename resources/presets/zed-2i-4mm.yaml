version: 1
title: ZED 2i, 4 mm lens
note: >-
  The origin is between the eyes. The angle is the widest that the maker gives; rectified video sees less.
  It also runs at 2208x1242 and 15 Hz, 1920x1080 and 30 Hz, or 672x376 and 100 Hz.
name: camera
vendor_mesh: zed
body:
  box: [43mm, 175mm, 30mm]
  pose: [-22mm, 0mm, 0, 0, 0, 0]
  colour: [0.04, 0.04, 0.045]
  mass: 0.23
  unverified: true
sensors:
  - name: left
    type: rgbd_camera
    pose: [0, 60mm, 0, 0, 0, 0]
    settings:
      camera/image/width: 1280
      camera/image/height: 720
      camera/horizontal_fov: 72deg
      update_rate: 60
      camera/depth_camera/clip/near: 0.5
      camera/depth_camera/clip/far: 35
      camera/depth/model: stereo
      camera/depth/baseline: 120mm
      camera/depth/projector: false
    unverified:
      camera/depth/disparity_noise: 0.1
      camera/depth/max_disparity: 256
      camera/depth/surface_contrast: 0.3
    modes:
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 60, camera/horizontal_fov: 72deg}
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 30, camera/horizontal_fov: 72deg}
      - {camera/image/width: 2208, camera/image/height: 1242, update_rate: 15, camera/horizontal_fov: 64.1deg, unverified: true}
      - {camera/image/width: 1920, camera/image/height: 1080, update_rate: 30, camera/horizontal_fov: 57.2deg, unverified: true}
      - {camera/image/width: 672, camera/image/height: 376, update_rate: 100, camera/horizontal_fov: 72deg, unverified: true}
  - name: right
    type: camera
    pose: [0, -60mm, 0, 0, 0, 0]
    settings:
      camera/image/width: 1280
      camera/image/height: 720
      camera/horizontal_fov: 72deg
      update_rate: 60
    modes:
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 60, camera/horizontal_fov: 72deg}
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 30, camera/horizontal_fov: 72deg}
      - {camera/image/width: 2208, camera/image/height: 1242, update_rate: 15, camera/horizontal_fov: 64.1deg, unverified: true}
      - {camera/image/width: 1920, camera/image/height: 1080, update_rate: 30, camera/horizontal_fov: 57.2deg, unverified: true}
      - {camera/image/width: 672, camera/image/height: 376, update_rate: 100, camera/horizontal_fov: 72deg, unverified: true}
