// The vertex stage of every program. host/render/program.c defines one GHOST_<layout>, and puts
// a game's own source at the marked line.

// The Constants of host/render/execute.c.
uniform vec4 ghost_data[18];
#define ghost_projection mat4(ghost_data[0], ghost_data[1], ghost_data[2], ghost_data[3])
#define GHOST_LINEAR mat2(ghost_data[4])
#define GHOST_SHIFT ghost_data[5].xy
#define GHOST_DEPTH ghost_data[5].z
#define GHOST_SNAP ghost_data[5].w
#define GHOST_TINT ghost_data[6]
#define GHOST_TEXEL ghost_data[7].xy
#define GHOST_DENSITY ghost_data[7].zw
#define GHOST_STAMP_CORNER ghost_data[8].xy
#define GHOST_INSET ghost_data[8].z
#define GHOST_STAMP_AXES ghost_data[9]
#define GHOST_STAMP_SOURCE ghost_data[10]
#define GHOST_MODEL mat4(ghost_data[11], ghost_data[12], ghost_data[13], ghost_data[14])
#define GHOST_LIGHT_DIRECTION ghost_data[15].xyz
#define GHOST_LIGHT ghost_data[16].rgb
#define GHOST_AMBIENT ghost_data[17].rgb

layout(location = 0) in vec3 ghost_in_position;
layout(location = 1) in vec4 ghost_in_source;
layout(location = 2) in vec4 ghost_in_color;
layout(location = 3) in vec4 ghost_in_more;
layout(location = 4) in vec4 ghost_in_extra;

out vec2 ghost_uv;
out vec4 ghost_color;
out vec3 ghost_position;
out vec3 ghost_normal;
flat out vec4 ghost_limits;
out vec4 ghost_extra;

vec2 ghost_place(vec2 point) { return GHOST_LINEAR * point + GHOST_SHIFT; }

void ghost_quad(vec2 corner, vec4 axes, vec4 source) {
    vec2 at = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 point = ghost_place(corner + axes.xy * at.x + axes.zw * at.y);
    // Upright, unfiltered quads land on whole pixels. Ties break a little off the half, where
    // neighbours that rounded differently on the way here still agree.
    vec2 across = abs(GHOST_LINEAR * axes.xy);
    if (GHOST_SNAP > 0.0 && min(across.x, across.y) < 0.001)
        point = floor(point * GHOST_DENSITY + 0.507) / GHOST_DENSITY;
    ghost_position = vec3(point, GHOST_DEPTH);
    vec2 inset = sign(source.zw - source.xy) * GHOST_INSET;
    ghost_uv = mix(source.xy + inset, source.zw - inset, at) * GHOST_TEXEL;
    ghost_limits = vec4(min(source.xy, source.zw) + 0.5, max(source.xy, source.zw) - 0.5) *
                   GHOST_TEXEL.xyxy;
}

void ghost_prepare() {
    vec4 color = ghost_in_color * GHOST_TINT;
    ghost_normal = vec3(0.0, 0.0, -1.0);
    ghost_extra = vec4(0.0);
#if defined(GHOST_QUADS)
    ghost_quad(ghost_in_position.xy, ghost_in_more, ghost_in_source);
#elif defined(GHOST_EXTRA_QUADS)
    ghost_quad(ghost_in_position.xy, ghost_in_more, ghost_in_source);
    ghost_extra = ghost_in_extra;
#elif defined(GHOST_STAMPS)
    color = GHOST_TINT;
    ghost_quad(ghost_in_position.xy + GHOST_STAMP_CORNER, GHOST_STAMP_AXES, GHOST_STAMP_SOURCE);
#elif defined(GHOST_SPECKS)
    float angle = ghost_in_more.y * (6.28318531 / 65536.0);
    vec2 turn = vec2(cos(angle), sin(angle)) * (ghost_in_more.x / 65535.0);
    mat2 own = mat2(turn, -turn.y, turn.x);
    ghost_quad(ghost_in_position.xy + own * GHOST_STAMP_CORNER,
               vec4(own * GHOST_STAMP_AXES.xy, own * GHOST_STAMP_AXES.zw), GHOST_STAMP_SOURCE);
#elif defined(GHOST_VERTICES)
    ghost_position = vec3(ghost_place(ghost_in_position.xy), GHOST_DEPTH);
    ghost_uv = ghost_in_source.xy;
    ghost_extra = ghost_in_more;
#else
    mat4 model = GHOST_MODEL;
    ghost_position = (model * vec4(ghost_in_position, 1.0)).xyz;
    ghost_normal = normalize(transpose(inverse(mat3(model))) * ghost_in_more.xyz);
    ghost_uv = ghost_in_source.xy;
    color.rgb *= GHOST_AMBIENT + GHOST_LIGHT * max(0.0, -dot(ghost_normal, GHOST_LIGHT_DIRECTION));
#endif
    ghost_color = vec4(color.rgb * color.a, color.a);
}

// GAME

void main() {
    ghost_prepare();
#ifdef GHOST_HOOK
    ghost_position = vertex(ghost_position, ghost_uv);
#endif
    gl_Position = ghost_projection * vec4(ghost_position, 1.0);
#ifdef GHOST_MAIN
    GHOST_MAIN
#endif
}
