#version 150 core
flat in vec4 tint;
flat in float halfWidth; // 0 on a face
noperspective in float across;
out vec4 colourOut;

void main() {
    colourOut = vec4(tint.rgb, tint.a * (halfWidth > 0.0 ? clamp(halfWidth - abs(across), 0.0, 1.0) : 1.0));
}
