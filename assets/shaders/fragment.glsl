// The fragment stage of every program but those that have their own `main`. Colours here have
// alpha multiplied in.
uniform sampler2D image;
uniform vec2 ghost_size;

in vec2 ghost_uv;
in vec4 ghost_color;
in vec3 ghost_position;
in vec3 ghost_normal;
in vec4 ghost_extra;
flat in vec4 ghost_limits;
out vec4 ghost_result;

vec4 premultiply(vec4 color) { return vec4(color.rgb * color.a, color.a); }
vec4 unpremultiply(vec4 color) { return vec4(color.rgb / max(color.a, 0.0001), color.a); }

#ifdef GHOST_BUMPY
uniform sampler2D ghost_normal_map;

// In the target's axes, with z towards the viewer. A normal map's green points up its picture, and
// turns and flips with the sprite.
vec3 ghost_surface(vec2 uv) {
    vec4 texel = texture(ghost_normal_map, uv);
    vec3 own = (texel.rgb * 2.0 - texel.a) * vec3(1.0, -1.0, 1.0) + vec3(0.0, 0.0, 1.0 - texel.a);
    vec2 at = ghost_uv * vec2(textureSize(image, 0));
    vec2 turned = vec2(dot(dFdx(at), own.xy), dot(dFdy(at), own.xy));
    return vec3(turned * length(own.xy) / max(length(turned), 1e-6), own.z);
}
#else
vec3 ghost_surface(vec2 uv) { return ghost_normal * vec3(1.0, 1.0, -1.0); }
#endif

// GAME

void main() {
    vec2 uv = ghost_uv;
#ifdef GHOST_SHARP
    // Blends only the pixel that a border between texels crosses, so all texels look one size.
    vec2 size = vec2(textureSize(image, 0));
    vec2 texel = uv * size, border = floor(texel + 0.5);
    uv = (border + clamp((texel - border) / max(fwidth(texel), 0.0001), -0.5, 0.5)) / size;
#endif
#ifdef GHOST_CLAMP
    uv = clamp(uv, ghost_limits.xy, ghost_limits.zw);
#endif
#if defined(GHOST_HOOK)
    vec4 result = fragment(ghost_color, uv);
#elif defined(GHOST_FLAT)
    vec4 result = ghost_color;
#else
    vec4 result = texture(image, uv) * ghost_color;
#endif
#ifdef GHOST_DISCS
    // A disc has the radius 1 about a point that the uv of nothing else in its batch comes near.
    vec2 offset = uv + 256.0;
    float radius = max(length(offset), 0.0001);
    float per_pixel = length(offset * mat2(dFdx(offset), dFdy(offset))) / radius;
    float inside = clamp((1.0 - radius) / max(per_pixel, 0.0001) + 0.5, 0.0, 1.0);
    result *= radius < 4.0 ? inside : 1.0;
#endif
#ifdef GHOST_NORMALS
    result.rgb = (ghost_surface(uv) * 0.5 + 0.5) * result.a;
#endif
#ifdef GHOST_CUTOUT
    if (result.a < GHOST_CUTOUT) discard;
#endif
    ghost_result = result;
}
