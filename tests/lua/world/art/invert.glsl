vec4 fragment(vec4 color, vec2 uv) {
    vec4 texel = texture(image, uv) * color;
    return vec4(texel.a - texel.rgb, texel.a);
}
