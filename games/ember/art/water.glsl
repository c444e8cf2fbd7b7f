// Ripples and tints the part of the screen that is under water.
uniform vec4 pool;   // Left, top, right and bottom, in the room.
uniform vec2 corner; // The point of the room at the screen's top left.
uniform float time;

vec4 fragment(vec4 color, vec2 uv) {
    vec2 at = floor(ghost_position.xy) + corner;
    float swell = sin(at.x * 0.11 + time * 2.1) + sin(at.x * 0.047 - time * 1.3);
    float depth = at.y - pool.y - floor(swell * 0.8 + 0.5);
    if (depth < 0.0 || at.x < pool.x || at.x >= pool.z || at.y >= pool.w) return texture(image, uv);
    if (depth < 1.0) return vec4(0.6, 0.94, 1.0, 1.0);

    vec4 seen = texture(image, uv + vec2(sin(at.y * 0.22 + time * 2.4) * 0.9, 0.0) / ghost_size);
    float slant = at.x + depth * 0.35;
    float rays = max(0.0, sin(slant * 0.09 + time * 0.6) * sin(slant * 0.031 - time * 0.4));
    float shallow = floor((exp(-depth / 12.0) + rays * exp(-depth / 90.0)) * 8.0) / 8.0;
    vec4 water = vec4(0.02, 0.13, 0.24, 0.45) + vec4(0.06, 0.28, 0.3, 0.1) * shallow;
    // The inside of the rock stays dark.
    float wet = seen.a < 1.0 ? 1.0 : smoothstep(0.1, 0.3, seen.b);
    return mix(texture(image, uv), water + seen * vec4(0.6, 0.78, 0.82, 1.0 - water.a), wet);
}
