version: 1
title: ZED Mini
note: >-
  The origin is between the eyes. The angles are the maker's typical ones for each mode; every unit has
  its own calibration. Depth is best up to 9 m.
name: camera
vendor_mesh: zedm
body:
  box: [26.5mm, 124.5mm, 30.5mm]
  pose: [-13.75mm, 0, 0, 0, 0, 0]
  colour: [0.04, 0.04, 0.045]
  mass: 0.063
  unverified: true
sensors:
  - name: left
    type: rgbd_camera
    pose: [0, 31.5mm, 0, 0, 0, 0]
    settings:
      camera/image/width: 1280
      camera/image/height: 720
      update_rate: 60
      camera/horizontal_fov: 85deg
      camera/depth_camera/clip/near: 0.1
      camera/depth_camera/clip/far: 15
      camera/depth/model: stereo
      camera/depth/baseline: 63mm
      camera/depth/projector: false
    unverified:
      camera/depth/disparity_noise: 0.1
      camera/depth/max_disparity: 448
      camera/depth/surface_contrast: 0.3
    modes:
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 60, camera/horizontal_fov: 85deg}
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 30, camera/horizontal_fov: 85deg}
      - {camera/image/width: 2208, camera/image/height: 1242, update_rate: 15, camera/horizontal_fov: 76deg}
      - {camera/image/width: 1920, camera/image/height: 1080, update_rate: 30, camera/horizontal_fov: 69deg}
      - {camera/image/width: 672, camera/image/height: 376, update_rate: 100, camera/horizontal_fov: 87deg}
  - name: right
    type: camera
    pose: [0, -31.5mm, 0, 0, 0, 0]
    settings:
      camera/image/width: 1280
      camera/image/height: 720
      update_rate: 60
      camera/horizontal_fov: 85deg
    modes:
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 60, camera/horizontal_fov: 85deg}
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 30, camera/horizontal_fov: 85deg}
      - {camera/image/width: 2208, camera/image/height: 1242, update_rate: 15, camera/horizontal_fov: 76deg}
      - {camera/image/width: 1920, camera/image/height: 1080, update_rate: 30, camera/horizontal_fov: 69deg}
      - {camera/image/width: 672, camera/image/height: 376, update_rate: 100, camera/horizontal_fov: 87deg}
