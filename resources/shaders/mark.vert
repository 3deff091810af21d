#version 150 core
in vec3 vertexPosition;
uniform mat4 viewProjectionMatrix;

void main() {
    gl_Position = viewProjectionMatrix * vec4(vertexPosition, 1.0);
}
