uniform vec3 tint; // Not "uniform float commented;"

vec4 fragment(vec4 color, vec2 uv) {
    return texture(image, uv) * color * vec4(tint, 1.0);
}
