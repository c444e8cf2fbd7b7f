// Shades a circle as an iron sphere that fills with molten gold while the boost recharges.
uniform float charge; // 0 to 1.
uniform float roll;   // Radians.
uniform float time;

vec4 fragment(vec4 color, vec2 uv) {
    vec2 p = uv * 2.0 - 1.0;
    vec3 normal = vec3(p, sqrt(max(0.0, 1.0 - dot(p, p))));
    float light = max(0.0, dot(normal, normalize(vec3(-0.4, -0.6, 0.7))));

    float surface = 1.1 - 2.2 * charge + 0.08 * sin(p.x * 5.0 + time * 9.0);
    float filled = smoothstep(surface - 0.05, surface + 0.05, p.y);
    float ready = step(1.0, charge);
    vec3 iron = vec3(0.52, 0.5, 0.62) * (0.45 + 0.75 * light);
    vec3 core = mix(vec3(1.0, 0.65, 0.2), vec3(1.0, 0.95, 0.65), ready);
    vec3 gold = mix(vec3(1.0, 0.4 + 0.15 * ready, 0.08), core, normal.z * (0.4 + 0.6 * light));
    vec3 body = mix(iron, gold, filled);

    // Studs round the edge show that it rolls.
    float studs = smoothstep(0.6, 0.9, sin((atan(p.y, p.x + 0.0001) - roll) * 3.0));
    body *= 1.0 - 0.35 * studs * smoothstep(0.65, 0.85, length(p));
    body += pow(light, 30.0) * 0.6;
    return vec4(min(body, 1.0), 1.0) * color;
}
