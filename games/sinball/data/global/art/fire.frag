// Fills lettering with flames: white-hot at `span.x` on the screen and red at `span.y`.
uniform vec2 span;
uniform float time;

vec4 fragment(vec4 color, vec2 uv) {
    vec2 p = ghost_position.xy;
    float lick = sin(p.x * 0.09 + time * 3.0) + sin(p.x * 0.047 - time * 4.1 + p.y * 0.1);
    float cool = clamp((p.y - span.x) / (span.y - span.x) + lick * 0.06, 0.0, 1.0);
    vec3 flame = mix(vec3(1.0, 0.97, 0.75), vec3(1.0, 0.68, 0.12), smoothstep(0.0, 0.5, cool));
    flame = mix(flame, vec3(0.9, 0.13, 0.12), smoothstep(0.45, 1.0, cool));
    return texture(image, uv) * color * vec4(flame, 1.0);
}
