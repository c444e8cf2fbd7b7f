-- What is measured beside LÖVE. A scene under ghost/ that no row names is run alone.

---@class bench.Comparison
---@field name string
---@field ghost? string A folder of ghost/. By default the name.
---@field love? string A file of love/scenes/. By default Ghost's scene's name.
---@field size? integer The first argument of both.
---@field tenfold? integer The size that makes ten times the work, if that is not ten times the size.
---@field args? (string|integer)[] Further arguments for Ghost's scene.
---@field key? string The figure to compare; `ms_per_frame` by default. `process_ms` and
---`peak_mib` are taken from outside, of the whole process.
---@field target? number The most that Ghost's figure may be, as a part of LÖVE's. Without it, Ghost runs alone.
---@field target_box2d2? number The same when Ghost is built with Box2D 2.4.
---@field headless? boolean Ghost runs with no window.
---@field reloads? boolean Ghost runs with hot reload on, as a maker runs a game.
---@field mixes? boolean Ghost mixes its sound, and throws it away.
---@field rasterise? boolean The driver really draws, so its time is counted too.

---@param scene string
---@param size integer
---@param threads integer
---@return bench.Comparison
local function physics(scene, size, threads)
  local name, alone = "physics_" .. scene, threads == 1
  return {
    name = alone and name or name .. "_threads", ghost = name, size = size, args = { threads },
    tenfold = scene == "pyramid" and 191 or nil, headless = true, key = alone and "mean_ms" or "wall_ms",
    target = alone and 0.4 or 0.33, target_box2d2 = 1.05,
  }
end

---@param ghost string
---@param love string
---@param size integer
---@return bench.Comparison
local function rasterised(ghost, love, size)
  return {
    name = ghost .. "_rasterised", ghost = ghost, love = love, size = size, key = "mean_ms",
    rasterise = true, target = 1.0,
  }
end

-- Work that nothing was tuned for.
---@param name string
---@param size integer
---@return bench.Comparison
local function ordinary(name, size)
  return { name = name, love = name:gsub("_list$", ""), size = size, key = "mean_ms", reloads = true,
    target = 1.0 }
end

---@type bench.Comparison[]
return {
  { name = "sprites", love = "sprites_immediate", size = 20000, target = 1.0 },
  { name = "entities", love = "sprites_batch", size = 100000, target = 0.04 },
  { name = "particles", size = 100000, target = 0.05 },
  { name = "crowd", size = 5000, target = 0.33 },
  { name = "tilemap", size = 512, tenfold = 1619, key = "mean_ms", target = 0.33 },
  { name = "text", size = 200, target = 0.6 },
  { name = "garbage", size = 200000, key = "worst_ms", target = 0.75 },
  ordinary("squad", 800),
  ordinary("confetti", 8000),
  ordinary("confetti_list", 8000),
  ordinary("rocks", 1500),
  ordinary("cards", 2000),
  ordinary("clouds", 96),
  ordinary("fish", 4000),
  ordinary("fish_list", 4000),
  ordinary("sparks", 300),
  ordinary("herd", 5000),
  ordinary("orbits", 2000),
  ordinary("ledger", 500),
  ordinary("mills", 2000),
  ordinary("options", 20),
  ordinary("levels", 256),
  ordinary("ledges", 128),
  ordinary("ledges_list", 128),
  ordinary("smoulder", 128),
  ordinary("smoulder_list", 128),
  ordinary("every_pair", 150),
  { name = "flock", size = 1000, key = "mean_ms" },
  physics("pile", 4000, 1),
  physics("pyramid", 60, 1),
  physics("pile", 4000, 2),
  physics("pyramid", 60, 2),
  rasterised("sprites", "sprites_immediate", 20000),
  rasterised("entities", "sprites_batch", 20000),
  rasterised("particles", "particles", 20000),
  rasterised("tilemap", "tilemap", 512),
  rasterised("text", "text", 200),
  { name = "voices", size = 64, key = "mean_ms", headless = true, mixes = true, target = 1.0 },
  { name = "zip_read", size = 10000, args = { "zip" }, headless = true, target = 0.4 },
  { name = "pak_read", ghost = "zip_read", size = 10000, args = { "pak" }, headless = true,
    target = 0.15 },
  { name = "startup", key = "process_ms", rasterise = true, target = 0.7 },
  { name = "startup_headless", ghost = "startup", key = "process_ms", rasterise = true,
    headless = true, target = 0.3 },
  { name = "memory", ghost = "startup", key = "peak_mib", rasterise = true, target = 0.9 },
}
