<?xml version="1.0"?>
<robot name="auv">
  <material name="yellow"><color rgba="0.95 0.7 0.05 1"/></material>
  <material name="black"><color rgba="0.06 0.06 0.07 1"/></material>
  <link name="hull">
    <inertial>
      <mass value="50"/>
      <inertia ixx="0.4" ixy="0" ixz="0" iyy="5" iyz="0" izz="5"/>
    </inertial>
    <visual name="body">
      <origin xyz="0 0 0" rpy="0 1.5708 0"/>
      <geometry><cylinder radius="0.12" length="0.96"/></geometry>
      <material name="yellow"/>
    </visual>
    <visual name="nose">
      <origin xyz="0.48 0 0" rpy="0 0 0"/>
      <geometry><sphere radius="0.12"/></geometry>
      <material name="black"/>
    </visual>
    <visual name="stern">
      <origin xyz="-0.48 0 0" rpy="0 0 0"/>
      <geometry><sphere radius="0.12"/></geometry>
      <material name="yellow"/>
    </visual>
    <visual name="thruster">
      <origin xyz="-0.65 0 0" rpy="0 1.5708 0"/>
      <geometry><cylinder radius="0.07" length="0.12"/></geometry>
      <material name="black"/>
    </visual>
    <visual name="planes">
      <origin xyz="-0.46 0 0" rpy="0 0 0"/>
      <geometry><box size="0.14 0.46 0.015"/></geometry>
      <material name="black"/>
    </visual>
    <visual name="mast">
      <origin xyz="-0.3 0 0.19" rpy="0 0 0"/>
      <geometry><box size="0.1 0.025 0.2"/></geometry>
      <material name="black"/>
    </visual>
    <visual name="dvl_head">
      <origin xyz="-0.15 0 -0.125" rpy="0 0 0"/>
      <geometry><cylinder radius="0.05" length="0.05"/></geometry>
      <material name="black"/>
    </visual>
  </link>
</robot>
