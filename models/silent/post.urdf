<?xml version="1.0"?>
<!-- This robot and its world have mistakes on purpose, for `rigsight check` to find. -->
<robot name="post">
  <link name="base_link">
    <inertial>
      <mass value="5"/>
      <inertia ixx="0.3" iyy="0.3" izz="0.05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0.06"/>
      <geometry><cylinder radius="0.18" length="0.12"/></geometry>
      <material name="red"><color rgba="0.6 0.1 0.08 1"/></material>
    </visual>
    <visual>
      <origin xyz="0 0 0.45"/>
      <geometry><cylinder radius="0.02" length="0.7"/></geometry>
      <material name="metal"><color rgba="0.75 0.76 0.78 1"/></material>
    </visual>
  </link>

  <link name="camera_link">
    <visual>
      <origin xyz="-0.03 0 0"/>
      <geometry><box size="0.06 0.12 0.05"/></geometry>
      <material name="dark"><color rgba="0.04 0.04 0.05 1"/></material>
    </visual>
  </link>
  <joint name="camera_joint" type="fixed">
    <parent link="base_link"/>
    <child link="camera_link"/>
    <origin xyz="0.03 0 0.825"/>
  </joint>
  <gazebo reference="camera_link">
    <sensor name="camera" type="camera">
      <update_rate>30</update_rate>
      <topic>camera/image</topic>
      <gz_frame_id>camera_link</gz_frame_id>
      <camera>
        <horizontal_fov>70</horizontal_fov>
        <image><width>640</width><height>480</height></image>
        <clip><near>0.1</near><far>50</far></clip>
      </camera>
    </sensor>
  </gazebo>

  <link name="lidar_link"/>
  <joint name="lidar_joint" type="fixed">
    <parent link="base_link"/>
    <child link="lidar_link"/>
    <origin xyz="0.12 0 0.15"/>
  </joint>
  <gazebo reference="lidar_lnk">
    <sensor name="lidar" type="gpu_lidar">
      <update_rate>10</update_rate>
      <topic>scan</topic>
      <gz_frame_id>lidar_link</gz_frame_id>
      <lidar>
        <scan>
          <horizontal><samples>540</samples><min_angle>-2.35</min_angle><max_angle>2.35</max_angle></horizontal>
        </scan>
        <range><min>0.1</min><max>16</max></range>
      </lidar>
    </sensor>
  </gazebo>
</robot>
