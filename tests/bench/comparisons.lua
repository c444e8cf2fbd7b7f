-- What is measured beside LÖVE. A scene under ghost/ that no row names is run alone.

---@class bench.Comparison
---@field name string
---@field ghost? string A folder of ghost/. By default the name.
---@field love? string A file of love/scenes/. By default Ghost's scene's name.
---@field size? integer The first argument of both.
---@field args? (string|integer)[] Further arguments for Ghost's scene.
---@field key? string The figure to compare; `ms_per_frame` by default. `process_ms` and
---`peak_mib` are taken from outside, of the whole process.
---@field target number The most that Ghost's figure may be, as a part of LÖVE's.
---@field headless? boolean Ghost runs with no window.
---@field rasterise? boolean The driver really draws, so its time is counted too.

---@type bench.Comparison[]
return {
  { name = "sprites", love = "sprites_immediate", size = 20000, target = 1.0 },
  { name = "entities", love = "sprites_batch", size = 100000, target = 0.04 },
  { name = "particles", size = 100000, target = 0.05 },
  { name = "crowd", size = 5000, target = 0.33 },
}
