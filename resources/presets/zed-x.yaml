version: 1
title: ZED X, 2.2 mm lens
note: >-
  The origin is between the eyes. The angle is that of a pinhole with this lens and 3 um pixels; raw video
  sees a little more. Depth is best up to 12 m.
name: camera
vendor_mesh: zedx
body:
  box: [37mm, 164mm, 32mm]
  pose: [-19mm, 0, 0, 0, 0, 0]
  colour: [0.04, 0.04, 0.045]
  mass: 0.24
  unverified: true
sensors:
  - name: left
    type: rgbd_camera
    pose: [0, 60mm, 0, 0, 0, 0]
    settings:
      camera/image/width: 1920
      camera/image/height: 1200
      update_rate: 30
      camera/depth_camera/clip/near: 0.2
      camera/depth_camera/clip/far: 20
      camera/depth/model: stereo
      camera/depth/baseline: 120mm
      camera/depth/projector: false
    unverified:
      camera/horizontal_fov: 105deg
      camera/depth/disparity_noise: 0.1
      camera/depth/max_disparity: 448
      camera/depth/surface_contrast: 0.3
    modes:
      - {camera/image/width: 1920, camera/image/height: 1200, update_rate: 30}
      - {camera/image/width: 1920, camera/image/height: 1200, update_rate: 60}
      - {camera/image/width: 1920, camera/image/height: 1080, update_rate: 30}
      - {camera/image/width: 1920, camera/image/height: 1080, update_rate: 60}
      - {camera/image/width: 960, camera/image/height: 600, update_rate: 60}
      - {camera/image/width: 960, camera/image/height: 600, update_rate: 120}
  - name: right
    type: camera
    pose: [0, -60mm, 0, 0, 0, 0]
    settings:
      camera/image/width: 1920
      camera/image/height: 1200
      update_rate: 30
    unverified:
      camera/horizontal_fov: 105deg
    modes:
      - {camera/image/width: 1920, camera/image/height: 1200, update_rate: 30}
      - {camera/image/width: 1920, camera/image/height: 1200, update_rate: 60}
      - {camera/image/width: 1920, camera/image/height: 1080, update_rate: 30}
      - {camera/image/width: 1920, camera/image/height: 1080, update_rate: 60}
      - {camera/image/width: 960, camera/image/height: 600, update_rate: 60}
      - {camera/image/width: 960, camera/image/height: 600, update_rate: 120}
