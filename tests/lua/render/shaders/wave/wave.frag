varying float shade;

vec4 fragment(vec4 color, vec2 uv) {
    return vec4(texture(image, uv).rgb * shade, 1.0);
}
