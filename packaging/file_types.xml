<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-sdformat+xml">
    <comment>SDFormat model or world</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.sdf"/>
    <glob pattern="*.world"/>
    <!-- Chemists' structure files also end in .sdf. -->
    <magic priority="60"><match type="string" offset="0:2048" value="&lt;sdf"/></magic>
  </mime-type>
  <mime-type type="application/x-urdf+xml">
    <comment>URDF robot</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.urdf"/>
  </mime-type>
  <mime-type type="application/x-xacro+xml">
    <comment>xacro robot description</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.xacro"/>
  </mime-type>
  <mime-type type="application/x-rigsight-project+yaml">
    <comment>Rigsight project or road</comment>
    <sub-class-of type="application/x-yaml"/>
    <icon name="org.rigsight.Rigsight"/>
    <glob pattern="*.rigsight.yaml"/>
    <glob pattern="*.road.yaml"/>
  </mime-type>
</mime-info>
