distance_resolution: 0.002
lasers: [{vert_correction: -0.2, rot_correction: 0}, {vert_correction: 0.1}]
