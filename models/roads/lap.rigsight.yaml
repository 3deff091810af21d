# One lap of the circuit: rigsight record lap.rigsight.yaml --out lap
version: 1
model: car.sdf
world: circuit.road.yaml
motion:
  - drive: {speed: 1, weave: 0.03}
record:
  min_box: 4 # pixels; paint far ahead is a mere line
