-- Mounts the paks and turns names into handles. There are three kinds of pak: `global` for the
-- menus, `common` for what all stages share, and one for each stage.
local level = require "level"

local assets, pak = ghost.assets, ghost.pak

local content = {
  textures = {}, ---@type table<string, ghost.Texture>
  meshes = {}, ---@type table<string, ghost.Mesh>
  shaders = {}, ---@type table<string, ghost.Shader>
  mounted = {}, ---@type table<integer, ghost.Pak> By stage number.
}

---Mounts a folder of data/ if it is there, so that edits show at once, and otherwise the pak that
---paks.json builds from it.
---@param name string
---@param scope string
---@return ghost.Pak
local function mount(name, scope)
  local folder = "data/" .. name
  local path = pak.has_folder(folder) and folder or folder .. ".pak"
  return pak.mount(path, { at = name, scope = scope })
end

---@param handles table
---@param load fun(name: string): any
---@param names string
local function resolve(handles, load, names)
  for name in names:gmatch("%S+") do handles[name] = load(name) end
end

function content.load()
  assets.register_kind("level", function(text, path) return level.parse(text, path) end)
  for _, name in ipairs { "global", "common" } do
    mount(name, name)
    assets.load_manifest(name .. "/assets.json")
  end
  resolve(content.textures, assets.texture, "glow cavern ridge")
  resolve(content.meshes, assets.mesh, "wall1 wall2 wall3 bumper flipper plate hole spawn water")
  resolve(content.shaders, assets.shader, "fire ball stone water")
end

---@param path string
---@return ghost.Asset asset Its `value` is a Level, and follows the file.
function content.level(path) return assets.get("level", path) end

---@param number integer
local function stage_name(number) return ("stage%02d"):format(number) end

---Mounts a stage, and has worker threads decode it while the game goes on.
---@param number integer
function content.prefetch(number)
  if content.mounted[number] then return end
  local name = stage_name(number)
  content.mounted[number] = mount(name, name)
  assets.preload(name, { background = true })
end

---Makes a stage the current one, and frees all others but the one after it.
---@param number integer
---@return ghost.Asset level
---@return ghost.Texture horizon
function content.enter_stage(number)
  for other, mounted in pairs(content.mounted) do
    if other ~= number and other ~= number + 1 then
      pak.unmount(mounted)
      content.mounted[other] = nil
    end
  end
  local name = stage_name(number)
  content.mounted[number] = content.mounted[number] or mount(name, name)
  return content.level(name .. "/level.txt"), assets.texture(name .. "/horizon.png")
end

return content
