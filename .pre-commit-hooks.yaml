- id: rigsight-check
  name: rigsight check
  description: Finds what will keep a robot from loading in Gazebo, or a sensor from publishing. Needs rigsight on the PATH.
  entry: packaging/pre-commit-check
  language: script
  files: \.(urdf|xacro|sdf|world)$
