#version 150 core
in vec3 vertexPosition;
in vec3 vertexNormal;
in vec2 vertexTexCoord;
in vec3 vertexColor;
out vec3 position;
out vec3 normal;
out vec2 uv;
out vec3 ownColour;
uniform mat4 worldFromShape;
uniform mat4 normalsToWorld;
uniform mat4 viewProjectionMatrix;

void main() {
    position = (worldFromShape * vec4(vertexPosition, 1.0)).xyz;
    normal = mat3(normalsToWorld) * vertexNormal;
    uv = vertexTexCoord;
    ownColour = vertexColor;
    gl_Position = viewProjectionMatrix * vec4(position, 1.0);
}
