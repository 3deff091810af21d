version: 1
title: Orbbec Femto Bolt
note: >-
  The depth imager looks 6 degrees down, and has the same narrow and wide modes as an Azure Kinect's. The
  imagers' places come from the maker's URDF.
name: camera
vendor_mesh: femto_bolt
body:
  box: [64.95mm, 115.3mm, 40.26mm]
  pose: [-35.5mm, -2mm, 0, 0, 0, 0]
  colour: [0.55, 0.56, 0.58]
  mass: 0.348
sensors:
  - name: depth
    type: depth_camera
    pose: [0, 0, 0, 0, 6deg, 0]
    settings:
      camera/image/width: 640
      camera/image/height: 576
      update_rate: 30
      camera/horizontal_fov: 75deg
      camera/clip/near: 0.5
      camera/clip/far: 3.86
      camera/depth/model: time_of_flight
      camera/depth/depth_step: 1mm
    unverified:
      camera/depth/noise: 0.3mm
      camera/depth/noise_per_metre: 0.65mm
    modes:
      - {camera/image/width: 640, camera/image/height: 576, update_rate: 30, camera/horizontal_fov: 75deg, camera/clip/near: 0.5, camera/clip/far: 3.86}
      - {camera/image/width: 320, camera/image/height: 288, update_rate: 30, camera/horizontal_fov: 75deg, camera/clip/near: 0.5, camera/clip/far: 5.46}
      - {camera/image/width: 512, camera/image/height: 512, update_rate: 30, camera/horizontal_fov: 120deg, camera/clip/near: 0.25, camera/clip/far: 2.88}
      - {camera/image/width: 1024, camera/image/height: 1024, update_rate: 15, camera/horizontal_fov: 120deg, camera/clip/near: 0.25, camera/clip/far: 2.21}
  - name: color
    type: camera
    pose: [-2.2mm, -32.7mm, -0.9mm, 0, 0, 0]
    settings:
      camera/image/width: 1920
      camera/image/height: 1080
      update_rate: 30
      camera/horizontal_fov: 80deg
    modes:
      - {camera/image/width: 1920, camera/image/height: 1080, update_rate: 30, camera/horizontal_fov: 80deg}
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 30, camera/horizontal_fov: 80deg}
      - {camera/image/width: 2560, camera/image/height: 1440, update_rate: 30, camera/horizontal_fov: 80deg, unverified: true}
      - {camera/image/width: 3840, camera/image/height: 2160, update_rate: 30, camera/horizontal_fov: 80deg, unverified: true}
      - {camera/image/width: 1280, camera/image/height: 960, update_rate: 30, camera/horizontal_fov: 65deg, unverified: true}
