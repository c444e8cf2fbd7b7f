#version 330 core
layout(location = 0) in vec2 place;
layout(location = 1) in vec2 coordinate;
uniform mat4 projection;
out vec2 where;

void main() {
    where = coordinate;
    gl_Position = projection * vec4(place + vec2(10.0, 0.0), 0.0, 1.0);
}
