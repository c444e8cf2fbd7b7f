-- How each part of the world looks and sounds. A room names its zone in a map property.

---@class ember.Zone
---@field ambient number[]
---@field backdrop [ghost.Texture, number][] From front to back, each with its parallax.
---@field motes number[] The colour of what drifts in the air.
---@field echo number The share of reverb.
---@field stems table<string, boolean> The layers of the music.

local function layer(path, parallax)
  local texture = ghost.assets.texture(path)
  ghost.render.set_wrap(texture, "repeat")
  return { texture, parallax }
end

local NIGHT = {
  layer("art/night_near.png", 0.2), layer("art/night_far.png", 0.08), layer("art/night_sky.png", 0),
}

---@type table<string, ember.Zone>
return {
  wood = {
    ambient = { 0.8, 0.7, 0.84 }, motes = { 1, 0.85, 0.4 }, echo = 0.05, stems = { bells = true },
    backdrop = { layer("art/dusk_near.png", 0.4), layer("art/dusk_mid.png", 0.2),
      layer("art/dusk_far.png", 0.05), layer("art/dusk_sky.png", 0) },
  },
  cave = {
    ambient = { 0.42, 0.48, 0.64 }, motes = { 0.4, 1, 0.85 }, echo = 0.4, stems = {},
    backdrop = { layer("art/cave_near.png", 0.45), layer("art/cave_far.png", 0.22),
      layer("art/cave_sky.png", 0.08) },
  },
  tower = {
    ambient = { 0.46, 0.45, 0.66 }, motes = { 0.6, 0.6, 0.8 }, echo = 0.25, backdrop = NIGHT,
    stems = { bells = true, drums = true },
  },
  sky = {
    ambient = { 0.64, 0.68, 0.95 }, motes = { 0.7, 0.8, 1 }, echo = 0.1, backdrop = NIGHT,
    stems = { drums = true },
  },
}
