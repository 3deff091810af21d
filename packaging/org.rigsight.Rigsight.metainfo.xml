<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.rigsight.Rigsight</id>
  <name>Rigsight</name>
  <summary>Tune, check and record the sensors on a robot model</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>Apache-2.0</project_license>
  <description>
    <p>
      Open an SDF, URDF or xacro file, and tune its colour, depth, thermal and label cameras, lidars and IMUs while
      they preview live. Rigsight needs no Gazebo, no ROS and no GPU.
    </p>
    <ul>
      <li>Save without losing comments, includes or macros</li>
      <li>Find out why a sensor is silent</li>
      <li>Export or migrate sensors for any generation of Gazebo and ROS</li>
      <li>Record labelled datasets and bags</li>
    </ul>
  </description>
  <launchable type="desktop-id">org.rigsight.Rigsight.desktop</launchable>
  <provides>
    <binary>rigsight</binary>
    <mediatype>application/x-sdformat+xml</mediatype>
    <mediatype>application/x-urdf+xml</mediatype>
    <mediatype>application/x-xacro+xml</mediatype>
    <mediatype>application/x-rigsight-project+yaml</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
