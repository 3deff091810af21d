version: 1
title: OAK-D
note: >-
  The angle is that of the maker's focal length, 882.5 px; other revisions see 80 degrees. In subpixel
  mode the disparity step is 0.125.
name: camera
vendor_mesh: oak
body:
  box: [33mm, 110mm, 54.5mm]
  pose: [-17mm, 0mm, 0, 0, 0, 0]
  colour: [0.04, 0.04, 0.045]
  mass: 0.115
  unverified: true
# Gazebo Sim measures every baseline from the first plain camera, so that is the left eye.
sensors:
  - name: depth
    type: depth_camera
    pose: [0, 37.5mm, 0, 0, 0, 0]
    settings:
      camera/image/width: 1280
      camera/image/height: 800
      camera/horizontal_fov: 71.9deg
      update_rate: 120
      camera/clip/near: 0.7
      camera/depth/model: stereo
      camera/depth/baseline: 75mm
      camera/depth/max_disparity: 95
      camera/depth/projector: false
    unverified:
      camera/clip/far: 12
      camera/depth/disparity_noise: 0.1
      camera/depth/disparity_step: 1
      camera/depth/surface_contrast: 0.3
    modes:
      - {camera/image/width: 1280, camera/image/height: 800, update_rate: 120, camera/clip/near: 0.7}
      - {camera/image/width: 1280, camera/image/height: 800, update_rate: 30, camera/clip/near: 0.7}
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 30, camera/clip/near: 0.7}
      - {camera/image/width: 640, camera/image/height: 400, update_rate: 30, camera/clip/near: 0.35}
      - {camera/image/width: 640, camera/image/height: 400, update_rate: 120, camera/clip/near: 0.35}
  - name: left
    type: camera
    enabled: false
    pose: [0, 37.5mm, 0, 0, 0, 0]
    settings:
      camera/image/width: 1280
      camera/image/height: 800
      camera/horizontal_fov: 71.9deg
      update_rate: 120
      camera/image/format: L8
    modes:
      - {camera/image/width: 1280, camera/image/height: 800, update_rate: 120}
      - {camera/image/width: 1280, camera/image/height: 800, update_rate: 30}
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 30}
      - {camera/image/width: 640, camera/image/height: 400, update_rate: 30}
      - {camera/image/width: 640, camera/image/height: 400, update_rate: 120}
  - name: right
    type: camera
    enabled: false
    pose: [0, -37.5mm, 0, 0, 0, 0]
    settings:
      camera/image/width: 1280
      camera/image/height: 800
      camera/horizontal_fov: 71.9deg
      update_rate: 120
      camera/image/format: L8
    modes:
      - {camera/image/width: 1280, camera/image/height: 800, update_rate: 120}
      - {camera/image/width: 1280, camera/image/height: 800, update_rate: 30}
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 30}
      - {camera/image/width: 640, camera/image/height: 400, update_rate: 30}
      - {camera/image/width: 640, camera/image/height: 400, update_rate: 120}
  - name: color
    type: camera
    settings:
      camera/image/width: 4056
      camera/image/height: 3040
      camera/horizontal_fov: 69deg
    unverified:
      update_rate: 30
    modes:
      - {camera/image/width: 4056, camera/image/height: 3040, update_rate: 30, camera/horizontal_fov: 69deg}
      - {camera/image/width: 3840, camera/image/height: 2160, update_rate: 30, camera/horizontal_fov: 66.1deg, unverified: true}
      - {camera/image/width: 1920, camera/image/height: 1080, update_rate: 30, camera/horizontal_fov: 66.1deg, unverified: true}
      - {camera/image/width: 1920, camera/image/height: 1080, update_rate: 60, camera/horizontal_fov: 66.1deg, unverified: true}
