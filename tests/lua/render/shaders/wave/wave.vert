uniform float lean;
varying float shade;

vec3 vertex(vec3 position, vec2 uv) {
    shade = 1.0 - uv.y;
    return position + vec3(lean * shade, 0.0, 0.0);
}
