<robot name="cart"><link name="base"/><link name="head"/>
  <joint name="pan" type="continuous"><parent link="base"/><child link="head"/></joint>
</robot>
