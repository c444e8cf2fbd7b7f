// Adds the ball's lamp to the walls, and the glow of the fires below.
uniform vec2 lamp; // On the screen.
uniform vec3 lamp_color;
uniform vec3 fire_color;

vec4 fragment(vec4 color, vec2 uv) {
    vec3 to_lamp = vec3(lamp, -55.0) - ghost_position;
    float reach = 1.0 / (1.0 + dot(to_lamp, to_lamp) / 9000.0);
    float facing = max(0.0, dot(ghost_normal, normalize(to_lamp)));
    vec3 lit = color.rgb + (color.rgb + 0.18) * lamp_color * reach * (0.25 + facing) * 1.7;
    lit += fire_color * max(0.0, ghost_normal.y) * 0.3;
    return vec4(min(lit, 1.0), 1.0) * color.a;
}
