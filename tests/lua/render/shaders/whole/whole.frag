#version 330 core
in vec2 where;
uniform sampler2D picture;
out vec4 result;

void main() { result = texture(picture, where).bgra; }
