version: 1
title: RealSense D435
note: >-
  The origin is the left infrared imager. Angles vary by up to 3 degrees from one unit to the next. Depth
  is best from 0.3 to 3 m, and starts at 0.28 m at 1280x720.
name: camera
vendor_mesh: d435
body:
  box: [25mm, 90mm, 25mm]
  pose: [-13mm, -17.5mm, 0, 0, 0, 0]
  colour: [0.55, 0.56, 0.58]
  mass: 0.072
# Gazebo Sim measures every baseline from the first plain camera, so that is the left eye.
sensors:
  - name: depth
    type: depth_camera
    settings:
      camera/horizontal_fov: 87deg
      camera/depth/model: stereo
      camera/depth/baseline: 50mm
      camera/depth/disparity_noise: 0.12
    unverified:
      camera/image/width: 848
      camera/image/height: 480
      update_rate: 30
      camera/clip/near: 0.18
      camera/clip/far: 10
      camera/depth/disparity_step: 0.03125
      camera/depth/max_disparity: 126
    modes:
      - {camera/image/width: 848, camera/image/height: 480, update_rate: 30, camera/horizontal_fov: 87deg, camera/clip/near: 0.18, unverified: true}
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 30, camera/horizontal_fov: 87deg, camera/clip/near: 0.28, unverified: true}
      - {camera/image/width: 848, camera/image/height: 480, update_rate: 90, camera/horizontal_fov: 87deg, camera/clip/near: 0.18, unverified: true}
      - {camera/image/width: 640, camera/image/height: 480, update_rate: 30, camera/horizontal_fov: 75deg, camera/clip/near: 0.175, unverified: true}
      - {camera/image/width: 640, camera/image/height: 360, update_rate: 90, camera/horizontal_fov: 87deg, camera/clip/near: 0.15, unverified: true}
      - {camera/image/width: 424, camera/image/height: 240, update_rate: 90, camera/horizontal_fov: 87deg, camera/clip/near: 0.105, unverified: true}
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
    pose: [0, -50mm, 0, 0, 0, 0]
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
    pose: [0, 15mm, 0, 0, 0, 0]
    settings:
      camera/image/width: 1920
      camera/image/height: 1080
      camera/horizontal_fov: 69deg
      update_rate: 30
    modes:
      - {camera/image/width: 1920, camera/image/height: 1080, update_rate: 30, camera/horizontal_fov: 69deg}
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 30, camera/horizontal_fov: 69deg, unverified: true}
      - {camera/image/width: 848, camera/image/height: 480, update_rate: 60, camera/horizontal_fov: 69deg, unverified: true}
      - {camera/image/width: 640, camera/image/height: 480, update_rate: 30, camera/horizontal_fov: 54.5deg, unverified: true}
      - {camera/image/width: 640, camera/image/height: 360, update_rate: 60, camera/horizontal_fov: 69deg, unverified: true}
      - {camera/image/width: 424, camera/image/height: 240, update_rate: 60, camera/horizontal_fov: 69deg, unverified: true}
