// The renderer's own shaders. host/render/stock.c defines the names of the parts that it wants.
// The uniforms are a Stock of host/render/internal.h.
uniform sampler2D first, second, third, fourth;
uniform vec4 values[3];

#if defined(LAMP) || defined(BUMPY_LAMP)

// One light, as host/render/lighting.c packs it. Lengths are in radii.
varying vec2 place;        // From the light, in its own axes.
flat varying vec4 rays;    // The first of its shadow map, their count, its angle, its reach into walls.
flat varying vec4 to_target;
#define INTENSITY ghost_extra.x
#define HALF_CONE ghost_extra.y
#define SOURCE_SIZE ghost_extra.z
#define HEIGHT ghost_extra.w
#define TURN 6.28318531

#ifdef VERTEX
vec3 vertex(vec3 position, vec2 uv) {
    mat2 axes = mat2(ghost_in_more);
    place = inverse(axes) * (position.xy - ghost_in_position.xy) * 2.0 - 1.0;
    rays = ghost_in_source * vec4(128.0, 1.0, TURN / 65536.0, 1.0 / 65535.0);
    to_target = ghost_in_more;
    return position;
}
#else
// How far the light gets along a ray.
float reach(float ray) {
    int at = int(rays.x + 0.5) + (int(floor(ray + 0.5 + rays.y)) & (int(rays.y + 0.5) - 1));
    return 1.0 / texelFetch(first, ivec2(at & 1023, at >> 10), 0).r;
}

// The nearer a wall is to the light, the more rays the edge of its shadow is spread over.
float unshadowed(float angle, float distance) {
    float per_radian = rays.y / TURN, ray = angle * per_radian;
    float search = min(SOURCE_SIZE / distance * 1.5, 0.3) * per_radian + 1.0;
    float nearest = distance, farthest = 0.0;
    for (int i = -3; i <= 3; i++) {
        float wall = reach(ray + float(i) / 3.0 * search);
        nearest = min(nearest, wall), farthest = max(farthest, wall);
    }
    if (nearest >= distance) return 1.0;
    if (farthest + rays.w < distance) return 0.0;
    float spread = min(SOURCE_SIZE * (1.0 / nearest - 1.0 / distance) * per_radian + 0.5, search);
    float lit = 0.0, step = spread / 6.0;
    // A different start for neighbouring pixels hides the steps.
    float start = ray - spread + step * fract(dot(floor(gl_FragCoord.xy), vec2(0.5, 0.25)) + 0.125);
    for (int i = 0; i < 12; i++)
        lit += 1.0 - smoothstep(0.0, rays.w + 0.001, distance - reach(start + float(i) * step));
    return lit / 12.0;
}

vec4 fragment(vec4 color, vec2 uv) {
    float distance = max(length(place), 0.0001);
    if (distance >= 1.0) discard;
    float angle = atan(place.y, place.x + 1e-9);
    float lit = INTENSITY * (1.0 - distance) * (1.0 - distance) * (1.0 + distance);
    if (HALF_CONE < 3.14) {
        float aside = abs(mod(angle - rays.z + TURN * 1.5, TURN) - TURN * 0.5);
        lit *= 1.0 - smoothstep(HALF_CONE * 0.6, HALF_CONE, aside);
    }
    if (rays.y > 0.5 && lit > 0.0) lit *= unshadowed(angle, distance);
#ifdef BUMPY_LAMP
    // A flat surface gets the whole of the light, as it does with no normal maps.
    vec4 surface = texelFetch(second, ivec2(gl_FragCoord.xy), 0);
    vec3 normal = surface.rgb * 2.0 - surface.a + vec3(0.0, 0.0, 1.0 - surface.a);
    vec2 towards = -normalize(mat2(to_target) * place + 1e-9) * distance;
    lit *= clamp(normal.z + dot(normal.xy, towards) / HEIGHT, 0.0, 2.0);
#endif
    return vec4(color.rgb * lit, 0.0);
}
#endif

#elif defined(VERTEX)

vec3 vertex(vec3 position, vec2 uv) { return position; }

#elif defined(LIT)

vec4 fragment(vec4 color, vec2 uv) {
    return texture(image, uv) * vec4(texture(first, uv).rgb * values[0].x, 1.0);
}

#elif defined(MIX)

vec3 hard_light(vec3 below, vec3 above) {
    return mix(2.0 * below * above, 1.0 - 2.0 * (1.0 - below) * (1.0 - above), step(0.5, above));
}

// The W3C's formulas, by the values of Mixing in host/render/mixing.h.
vec3 mixed(int mode, vec3 below, vec3 above) {
    if (mode == 0) return hard_light(above, below);
    if (mode == 1) return min(below, above);
    if (mode == 2) return max(below, above);
    if (mode == 3) return min(below / max(1.0 - above, 0.0001), 1.0);
    if (mode == 4) return 1.0 - min((1.0 - below) / max(above, 0.0001), 1.0);
    if (mode == 5) return hard_light(below, above);
    if (mode == 7) return abs(below - above);
    if (mode == 8) return below + above - 2.0 * below * above;
    vec3 lit = mix(((16.0 * below - 12.0) * below + 4.0) * below, sqrt(below), step(0.25, below));
    return below + (2.0 * above - 1.0) * mix(below * (1.0 - below), lit - below, step(0.5, above));
}

vec4 fragment(vec4 color, vec2 uv) {
    vec4 above = unpremultiply(texture(image, uv) * color);
    vec4 below = clamp(unpremultiply(texelFetch(first, ivec2(gl_FragCoord.xy), 0)), 0.0, 1.0);
    return premultiply(vec4(mix(above.rgb, mixed(int(values[0].x), below.rgb, above.rgb), below.a), above.a));
}

#elif defined(SHIFT)

// Blends only the pixel that a border between texels crosses.
vec4 fragment(vec4 color, vec2 uv) {
    vec2 size = vec2(textureSize(image, 0));
    vec2 texel = uv * size - values[0].xy, border = floor(texel + 0.5);
    return texture(image, (border + clamp((texel - border) / fwidth(texel), -0.5, 0.5)) / size);
}

#elif defined(BRIGHT)

// What is over the threshold, in its own hue.
vec4 fragment(vec4 color, vec2 uv) {
    vec3 light = texture(image, uv).rgb;
    float most = max(max(light.r, light.g), max(light.b, 0.0001));
    return vec4(light * max(most - values[0].x, 0.0) / (most * max(1.0 - values[0].x, 0.1)), 0.0);
}

#elif defined(BLUR)

// A Gaussian along one axis. values[0] is a texel's step, and the deviation in texels.
vec4 fragment(vec4 color, vec2 uv) {
    vec4 sum = vec4(0.0);
    float weights = 0.0, falloff = -0.5 / (values[0].z * values[0].z);
    for (int i = -7; i <= 7; i++) {
        float weight = exp(float(i * i) * falloff);
        sum += texture(image, uv + values[0].xy * float(i)) * weight;
        weights += weight;
    }
    return sum / weights;
}

#else

#define BLOOM_STRENGTH values[0].x
#define GRADE_AMOUNT values[0].y
#define DITHER values[0].z
#define VIGNETTE_STRENGTH values[0].w
#define CRT_STRENGTH values[1].x
#define CRT_CURVE values[1].y

// The table is a row of squares: red runs across each, green down, and blue from one to the next.
vec3 graded(vec3 color) {
    vec2 size = vec2(textureSize(second, 0));
    vec3 cell = clamp(color, 0.0, 1.0) * (size.y - 1.0);
    vec2 low = vec2(floor(cell.b) * size.y + cell.r, cell.g) + 0.5;
    vec2 high = vec2(ceil(cell.b) * size.y + cell.r, cell.g) + 0.5;
    return mix(texture(second, low / size).rgb, texture(second, high / size).rgb, fract(cell.b));
}

float bayer(vec2 at) { return fract(at.x * 0.5 + at.y * at.y * 0.75); }

vec3 nearest_in_palette(vec3 color) {
    vec2 pixel = floor(ghost_position.xy);
    color += (bayer(mod(pixel, 2.0)) + bayer(mod(floor(pixel / 2.0), 2.0)) / 4.0 - 0.46875) * DITHER;
    ivec2 size = textureSize(third, 0);
    vec3 best = color;
    float least = 1e9;
    for (int i = 0; i < size.x * size.y; i++) {
        vec4 entry = texelFetch(third, ivec2(i % size.x, i / size.x), 0);
        vec3 gap = entry.rgb - color;
        float distance = dot(gap * gap, vec3(0.3, 0.5, 0.2));
        if (entry.a > 0.5 && distance < least) least = distance, best = entry.rgb;
    }
    return best;
}

vec4 fragment(vec4 color, vec2 uv) {
    vec2 centered = uv * 2.0 - 1.0;
#ifdef CRT
    centered *= 1.0 + centered.yx * centered.yx * 0.08 * CRT_CURVE;
    uv = centered * 0.5 + 0.5;
#endif
#ifdef REPLACED
    vec4 result = texture(fourth, uv);
#else
    vec4 result = texture(image, uv);
#endif
#ifdef BLOOM
    result.rgb += texture(first, uv).rgb * BLOOM_STRENGTH;
#endif
#ifdef GRADE
    result.rgb = mix(result.rgb, graded(unpremultiply(result).rgb) * result.a, GRADE_AMOUNT);
#endif
#ifdef VIGNETTE
    result.rgb *= 1.0 - VIGNETTE_STRENGTH * smoothstep(0.25, 2.0, dot(centered, centered));
#endif
#ifdef PALETTE
    result.rgb = nearest_in_palette(unpremultiply(result).rgb) * result.a;
#endif
#ifdef CRT
    // One scanline to a row of the game's pixels, or to several where the window's are too few.
    vec2 size = vec2(textureSize(image, 0));
    float lines = ghost_size.y / ceil(2.0 * ghost_size.y / size.y - 0.001);
    float beam = 1.0 - 0.4 * cos((uv.y * lines + 0.5 * lines / size.y) * 6.28318531);
    vec3 grille = 0.9 + 0.3 * vec3(equal(ivec3(int(ghost_position.x / ghost_size.x * size.x) % 3),
                                         ivec3(0, 1, 2)));
    result.rgb *= mix(vec3(1.0), beam * grille, CRT_STRENGTH);
    vec2 inside = clamp((1.0 - abs(centered)) * size * 0.5 + 0.5, 0.0, 1.0);
    result *= inside.x * inside.y;
#endif
    return result;
}

#endif
