# A bend each way.
version: 1
sections:
  - {type: left_arc, radius: 1.5, angle: 45deg}
  - {type: right_arc, radius: 1.5, angle: 45deg}
