-- The art and the font, each looked up once.
local assets = ghost.assets

---@return table<string, ghost.Animation> animations The tags of an Aseprite file, by name.
local function animations(path)
  local sheet, found = assets.sheet(path), {}
  for i = 1, sheet.animation_count do
    local animation = assets.animation(sheet, i)
    found[animation.name] = animation
  end
  return found
end

local content = {
  ember = animations "art/ember.aseprite",
  slash = animations "art/slash.aseprite",
  beetle = animations "art/beetle.aseprite",
  moth = animations "art/moth.aseprite",
  spitcap = animations "art/spitcap.aseprite",
  queen = animations "art/queen.aseprite",
  things = animations "art/things.aseprite",
  logo = assets.texture "art/logo.png",
  panel = assets.texture "art/panel.png",
  glow = assets.texture "art/glow.png",
  font = assets.style_font {
    font = assets.font "art/font.fnt", fallbacks = { assets.font("sans", 9) },
    outline = 1, outline_color = { 0.09, 0.06, 0.15 },
  },
  -- An entity's first extra number turns it white.
  flash = assets.new_shader [[
    vec4 fragment(vec4 color, vec2 uv) {
      vec4 own = texture(image, uv) * color;
      return mix(own, vec4(own.a), ghost_extra.x);
    }]],
  water = assets.shader "art/water.glsl",
}

for _, set in ipairs { "art/wood", "art/cave", "art/tower" } do
  ghost.lighting.set_normal_map(assets.texture(set .. ".png"),
    assets.texture(set .. "_normals.png"))
end

return content
