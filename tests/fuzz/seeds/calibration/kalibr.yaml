cam0: {camera_model: pinhole, intrinsics: [500, 500, 320, 240], distortion_model: equidistant, distortion_coeffs: [0.1, 0, 0, 0], resolution: [640, 480]}
