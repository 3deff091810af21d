#version 150 core
out vec4 colourOut;
uniform vec4 colour;

void main() {
    colourOut = colour;
}
