version: 1
title: Azure Kinect, narrow
note: >-
  The depth imager looks 6 degrees down. Its noise is that of one real frame; the maker gives only a bound,
  17 mm. The colour imager's place is unverified.
name: camera
vendor_mesh: azure
body:
  box: [126mm, 103mm, 39mm]
  pose: [-63.5mm, -16mm, 0, 0, 0, 0]
  colour: [0.55, 0.56, 0.58]
  mass: 0.44
  unverified: true
sensors:
  - name: depth
    type: depth_camera
    pose: [0, 0, 0, 0, 6deg, 0]
    settings:
      camera/image/width: 640
      camera/image/height: 576
      camera/horizontal_fov: 75deg
      update_rate: 30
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
    pose: [0, -32mm, 0, 0, 0, 0]
    settings:
      camera/image/width: 3840
      camera/image/height: 2160
      camera/horizontal_fov: 90deg
      update_rate: 30
    modes:
      - {camera/image/width: 3840, camera/image/height: 2160, update_rate: 30}
      - {camera/image/width: 2560, camera/image/height: 1440, update_rate: 30}
      - {camera/image/width: 1920, camera/image/height: 1080, update_rate: 30}
      - {camera/image/width: 1280, camera/image/height: 720, update_rate: 30}
      - {camera/image/width: 4096, camera/image/height: 3072, update_rate: 15}
      - {camera/image/width: 2048, camera/image/height: 1536, update_rate: 30}
