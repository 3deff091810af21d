height: 0.5
turns: [30, !degrees 45]
