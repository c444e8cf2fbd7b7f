-- The ten stages in order. Each one's level and horizon are in data/stageNN.

---@class sinball.Palette
---@field sky number[] Overhead.
---@field fire number[] At the horizon.
---@field stone number[]

---@type table<string, sinball.Palette>
local PALETTES = {
  dusk = { sky = { 0.1, 0.04, 0.14 }, fire = { 1, 0.42, 0.2 }, stone = { 0.6, 0.47, 0.62 } },
  rose = { sky = { 0.13, 0.02, 0.13 }, fire = { 1, 0.27, 0.36 }, stone = { 0.58, 0.44, 0.68 } },
  sulphur = { sky = { 0.11, 0.05, 0.05 }, fire = { 0.95, 0.58, 0.12 }, stone = { 0.6, 0.48, 0.5 } },
  blood = { sky = { 0.1, 0.01, 0.04 }, fire = { 1, 0.2, 0.07 }, stone = { 0.56, 0.46, 0.52 } },
  ice = { sky = { 0.03, 0.03, 0.12 }, fire = { 0.3, 0.62, 0.72 }, stone = { 0.6, 0.68, 0.88 } },
}

---@class sinball.Stage
---@field name string
---@field par number Seconds to beat for a star.
---@field palette sinball.Palette
---@field hint string `{action}` stands for that action's key or button.

---@type sinball.Stage[]
return {
  { name = "Limbo", par = 7, palette = PALETTES.dusk,
    hint = "Roll to the water with {left} {right}. To leap, hold {up} and press {boost}." },
  { name = "Lust", par = 9, palette = PALETTES.rose,
    hint = "Flippers throw you where they point. Hold {up} to fly higher." },
  { name = "Gluttony", par = 15, palette = PALETTES.sulphur,
    hint = "Holes send you back. Hold {up} to float, and {down} to dive." },
  { name = "Greed", par = 12, palette = PALETTES.sulphur,
    hint = "Bumpers throw you straight back. Land on top of one to climb." },
  { name = "Wrath", par = 12, palette = PALETTES.blood,
    hint = "Let the tunnels carry you, and be ready when they let go." },
  { name = "Heresy", par = 19, palette = PALETTES.dusk,
    hint = "Save your boost for the top of a throw." },
  { name = "Violence", par = 16, palette = PALETTES.blood,
    hint = "There is no floor. Keep bouncing." },
  { name = "Fraud", par = 18, palette = PALETTES.rose,
    hint = "Not every flipper is your friend. See where it leads." },
  { name = "Treachery", par = 13, palette = PALETTES.ice,
    hint = "Hold {up} all the way down. A boost can stop a fall." },
  { name = "Lethe", par = 32, palette = PALETTES.blood,
    hint = "The last river. You will need everything you have learned." },
}
