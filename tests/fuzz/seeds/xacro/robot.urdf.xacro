<robot name="r" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:arg name="eyes" default="2"/>
  <xacro:property name="sizes" value="${xacro.load_yaml('sizes.yaml')}"/>
  <xacro:property name="lift"><origin xyz="0 0 ${sizes['height'] / 2}"/></xacro:property>
  <xacro:include filename="eye.xacro" ns="parts"/>
  <link name="base"><visual><xacro:insert_block name="lift"/><geometry><box size="1 1 1"/></geometry></visual></link>
  <xacro:if value="${int('$(arg eyes)') > 1}">
    <xacro:parts.eye name="left" turn="${radians(sizes.turns[0])}"><origin xyz="0 0.1 0"/></xacro:parts.eye>
  </xacro:if>
  <xacro:unless value="$(eval 1 > 2)"><xacro:element xacro:name="link"><xacro:attribute name="name" value="$(optenv NO_SUCH spare)"/></xacro:element></xacro:unless>
</robot>
