version: 1
title: OAK-D Lite
note: >-
  The origin is the colour imager. Its smaller modes are crops, whose angles are worked out from the whole
  sensor's 69 degrees. With extended disparity, depth starts at about 0.2 m.
name: camera
vendor_mesh: oak-d-lite
body:
  box: [17.5mm, 91mm, 28mm]
  pose: [-9.25mm, 0, 0, 0, 0, 0]
  colour: [0.04, 0.04, 0.045]
  mass: 0.061
# Gazebo Sim measures every baseline from the first plain camera, so that is the left eye.
sensors:
  - name: depth
    type: depth_camera
    pose: [0, 37.5mm, 0, 0, 0, 0]
    settings:
      camera/image/width: 640
      camera/image/height: 480
      update_rate: 30
      camera/horizontal_fov: 73deg
      camera/clip/near: 0.35
      camera/clip/far: 19.1
      camera/depth/model: stereo
      camera/depth/baseline: 75mm
      camera/depth/projector: false
    unverified:
      camera/depth/disparity_noise: 0.1
      camera/depth/disparity_step: 1
      camera/depth/max_disparity: 95
      camera/depth/surface_contrast: 0.3
    modes:
      - {camera/image/width: 640, camera/image/height: 480, update_rate: 30}
      - {camera/image/width: 640, camera/image/height: 480, update_rate: 99}
      - {camera/image/width: 640, camera/image/height: 400, update_rate: 30}
      - {camera/image/width: 640, camera/image/height: 400, update_rate: 117}
  - name: left
    type: camera
    enabled: false
    pose: [0, 37.5mm, 0, 0, 0, 0]
    settings:
      camera/image/width: 640
      camera/image/height: 480
      update_rate: 30
      camera/horizontal_fov: 73deg
      camera/image/format: L8
    modes:
      - {camera/image/width: 640, camera/image/height: 480, update_rate: 30}
      - {camera/image/width: 640, camera/image/height: 480, update_rate: 99}
      - {camera/image/width: 640, camera/image/height: 400, update_rate: 30}
      - {camera/image/width: 640, camera/image/height: 400, update_rate: 117}
  - name: right
    type: camera
    enabled: false
    pose: [0, -37.5mm, 0, 0, 0, 0]
    settings:
      camera/image/width: 640
      camera/image/height: 480
      update_rate: 30
      camera/horizontal_fov: 73deg
      camera/image/format: L8
    modes:
      - {camera/image/width: 640, camera/image/height: 480, update_rate: 30}
      - {camera/image/width: 640, camera/image/height: 480, update_rate: 99}
      - {camera/image/width: 640, camera/image/height: 400, update_rate: 30}
      - {camera/image/width: 640, camera/image/height: 400, update_rate: 117}
  - name: color
    type: camera
    settings:
      camera/image/width: 1920
      camera/image/height: 1080
      update_rate: 30
    unverified:
      camera/horizontal_fov: 64.2deg
    modes:
      - {camera/image/width: 1920, camera/image/height: 1080, update_rate: 30, camera/horizontal_fov: 64.2deg, unverified: true}
      - {camera/image/width: 1920, camera/image/height: 1080, update_rate: 35, camera/horizontal_fov: 64.2deg, unverified: true}
      - {camera/image/width: 3840, camera/image/height: 2160, update_rate: 30, camera/horizontal_fov: 64.2deg, unverified: true}
      - {camera/image/width: 4056, camera/image/height: 3040, update_rate: 30, camera/horizontal_fov: 67.0deg, unverified: true}
      - {camera/image/width: 4208, camera/image/height: 3120, update_rate: 30, camera/horizontal_fov: 69deg}
