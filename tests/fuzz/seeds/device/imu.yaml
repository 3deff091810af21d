imu0: {gyroscope_noise_density: 0.001, accelerometer_random_walk: 0.01, update_rate: 200}
