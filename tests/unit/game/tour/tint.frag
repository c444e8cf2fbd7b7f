vec4 fragment(vec4 color, vec2 uv) { return color; }
