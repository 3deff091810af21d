<?xml version="1.0"?>
<robot name="arm" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:arg name="reach" default="0.3"/>
  <xacro:arg name="lidar" default="true"/>
  <xacro:property name="rate" value="15"/>

  <material name="shell"><color rgba="0.85 0.86 0.88 1"/></material>
  <material name="hinge"><color rgba="0.05 0.25 0.55 1"/></material>
  <material name="dark"><color rgba="0.04 0.04 0.05 1"/></material>

  <xacro:macro name="part" params="xyz paint rpy:='0 0 0' *shape">
    <visual>
      <origin xyz="${xyz}" rpy="${rpy}"/>
      <geometry><xacro:insert_block name="shape"/></geometry>
      <material name="${paint}"/>
    </visual>
  </xacro:macro>

  <xacro:macro name="weight" params="kg">
    <inertial>
      <mass value="${kg}"/>
      <inertia ixx="${kg / 200}" iyy="${kg / 200}" izz="${kg / 200}" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </xacro:macro>

  <!-- A hinge and the limb that it swings, along the limb's X. -->
  <xacro:macro name="limb" params="name joint parent length radius *origin">
    <link name="${name}">
      <xacro:weight kg="${length * 4}"/>
      <xacro:part xyz="0 0 0" rpy="${pi / 2} 0 0" paint="hinge">
        <cylinder radius="${radius * 1.4}" length="${radius * 3}"/>
      </xacro:part>
      <xacro:part xyz="${length / 2} 0 0" rpy="0 ${pi / 2} 0" paint="shell">
        <cylinder radius="${radius}" length="${length}"/>
      </xacro:part>
    </link>
    <joint name="${joint}" type="revolute">
      <parent link="${parent}"/>
      <child link="${name}"/>
      <xacro:insert_block name="origin"/>
      <axis xyz="0 1 0"/>
      <limit lower="-1.4" upper="1.4" effort="20" velocity="2"/>
    </joint>
  </xacro:macro>

  <link name="base">
    <xacro:weight kg="6"/>
    <xacro:part xyz="0.05 0 0.03" paint="shell"><box size="0.36 0.22 0.06"/></xacro:part>
  </link>

  <link name="turret">
    <xacro:weight kg="1"/>
    <xacro:part xyz="0 0 0.01" paint="dark"><cylinder radius="0.075" length="0.02"/></xacro:part>
    <xacro:part xyz="0 0 0.06" paint="shell"><cylinder radius="0.05" length="0.12"/></xacro:part>
  </link>
  <joint name="pan" type="continuous">
    <parent link="base"/>
    <child link="turret"/>
    <origin xyz="-0.03 0 0.06"/>
    <axis xyz="0 0 1"/>
  </joint>

  <xacro:limb name="upper_arm" joint="shoulder" parent="turret" length="$(arg reach)" radius="0.036">
    <origin xyz="0 0 0.13" rpy="0 -1.9 0"/>
  </xacro:limb>
  <xacro:limb name="forearm" joint="elbow" parent="upper_arm" length="0.26" radius="0.028">
    <origin xyz="$(arg reach) 0 0" rpy="0 1.45 0"/>
  </xacro:limb>
  <xacro:limb name="hand" joint="wrist" parent="forearm" length="0.06" radius="0.021">
    <origin xyz="0.26 0 0" rpy="0 0.6 0"/>
  </xacro:limb>

  <link name="camera_link">
    <xacro:weight kg="0.08"/>
    <xacro:part xyz="-0.015 0 0" paint="dark"><box size="0.028 0.1 0.03"/></xacro:part>
  </link>
  <joint name="camera_mount" type="fixed">
    <parent link="hand"/>
    <child link="camera_link"/>
    <origin xyz="0.088 0 0" rpy="0 0 0"/>
  </joint>
  <gazebo reference="camera_link">
    <sensor name="wrist_camera" type="rgbd_camera">
      <update_rate>${rate}</update_rate>
      <topic>wrist_camera</topic>
      <camera>
        <horizontal_fov>1.2</horizontal_fov>
        <image><width>640</width><height>480</height></image>
        <clip><near>0.1</near><far>20</far></clip>
        <optical_frame_id>wrist_camera_optical_frame</optical_frame_id>
      </camera>
      <gz_frame_id>wrist_camera_optical_frame</gz_frame_id>
    </sensor>
    <sensor name="wrist_imu" type="imu">
      <update_rate>200</update_rate>
      <topic>wrist_imu</topic>
      <gz_frame_id>camera_link</gz_frame_id>
    </sensor>
  </gazebo>

  <xacro:if value="$(arg lidar)">
    <link name="lidar_link">
      <xacro:weight kg="0.2"/>
      <xacro:part xyz="0 0 -0.012" paint="dark"><cylinder radius="0.035" length="0.056"/></xacro:part>
    </link>
    <joint name="lidar_mount" type="fixed">
      <parent link="base"/>
      <child link="lidar_link"/>
      <origin xyz="0.18 0 0.1" rpy="0 0 0"/>
    </joint>
    <gazebo reference="lidar_link">
      <sensor name="lidar" type="gpu_lidar">
        <update_rate>${rate}</update_rate>
        <topic>scan</topic>
        <lidar>
          <scan>
            <horizontal><samples>720</samples><min_angle>-2.35</min_angle><max_angle>2.35</max_angle></horizontal>
            <vertical><samples>8</samples><min_angle>-0.07</min_angle><max_angle>0.21</max_angle></vertical>
          </scan>
          <range><min>0.1</min><max>12</max></range>
        </lidar>
        <gz_frame_id>lidar_link</gz_frame_id>
      </sensor>
    </gazebo>
  </xacro:if>
  <link name="wrist_camera_optical_frame"/>
  <joint name="wrist_camera_optical_frame_joint" type="fixed">
    <parent link="camera_link"/>
    <child link="wrist_camera_optical_frame"/>
    <origin xyz="0 0 0" rpy="-1.57079633 0 -1.57079633"/>
  </joint>
</robot>
