<robot xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:macro name="eye" params="name parent:=base turn:=^|0 *origin">
    <xacro:property name="last" value="${name}" scope="parent"/>
    <link name="${name}"/>
    <joint name="${name}_joint" type="revolute">
      <parent link="${parent}"/><child link="${name}"/><xacro:insert_block name="origin"/>
      <limit lower="${-turn}" upper="${turn}" effort="1" velocity="1"/>
    </joint>
  </xacro:macro>
</robot>
