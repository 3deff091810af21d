# Two metres of straight road.
version: 1
sections:
  - {type: straight, length: 2}
