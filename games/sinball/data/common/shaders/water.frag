// Lets bright ripples play over the water.
uniform vec2 origin; // Where the level's corner is on the screen.
uniform float time;

vec4 fragment(vec4 color, vec2 uv) {
    vec2 p = (ghost_position.xy - origin) * 0.13;
    float wave = sin(p.x + time * 2.0 + sin(p.y * 1.7 + time)) +
                 sin(p.y * 2.1 - time * 1.6 + sin(p.x * 1.3 - time));
    float ripple = smoothstep(0.45, 0.0, abs(wave));
    return vec4(min(color.rgb + ripple * vec3(0.22, 0.3, 0.2), 1.0), 1.0) * 0.85;
}
