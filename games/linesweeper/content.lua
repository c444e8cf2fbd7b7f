-- Every bare name of assets.json becomes a handle here, once. The rest of the game uses handles.
local assets = ghost.assets

---@param size integer
---@param spacing number
local function font(size, spacing)
  return assets.style_font { font = assets.font("sans", size), spacing = spacing }
end

return {
  images = {
    cell = assets.texture "cell",
    pearl = assets.texture "pearl",
    glow = assets.texture "glow",
    fade = assets.texture "fade",
    ray = assets.texture "ray",
    reef = assets.texture "reef",
  },
  effects = {
    plankton = assets.particles "plankton",
    bubbles = assets.particles "bubbles",
    sparks = assets.particles "sparks",
    silt = assets.particles "silt",
  },
  sounds = {
    tick = assets.sound "tick",
    turn = assets.sound "turn",
    land = assets.sound "land",
    slam = assets.sound "slam",
    swap = assets.sound "swap",
    sweep = assets.sound "sweep",
    chime = assets.sound "chime",
    ping = assets.sound "ping",
    deeper = assets.sound "deeper",
    sunk = assets.sound "sunk",
  },
  music = { title = assets.music "shallows", dive = assets.music "undertow" },
  fonts = {
    caption = font(12, 2),
    small = font(14, 0),
    body = font(19, 1),
    large = font(28, 1),
    logo = font(62, 8),
  },
}
