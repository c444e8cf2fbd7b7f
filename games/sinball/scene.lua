-- Runs one screen at a time, and fades between them. Each is a module in scenes/.
local menu = require "menu"
local ui = require "ui"

local scene = {}

local FADE = 0.22 -- Seconds, each way.

---@class sinball.Scene
---@field enter fun(...: any)
---@field update fun(dt: number) Not called while a menu is open.
---@field draw fun()
---@field leave? fun()
---@field animate? fun(dt: number) Called in every tick.
---@field pause? fun()

local current ---@type sinball.Scene
local upcoming ---@type table? The arguments for `scene.set`, once the screen is black.
local darkness = 1

scene.name = ""

---Changes screen at once.
---@param name string
---@param ... any Passed to its `enter`.
function scene.set(name, ...)
  if current and current.leave then current.leave() end
  menu.close_all()
  ghost.app.set_paused(false)
  scene.name, current, upcoming = name, require("scenes." .. name), nil
  current.enter(...)
end

---Fades out, changes screen, and fades in.
---@param name string
---@param ... any
function scene.go(name, ...) upcoming = table.pack(name, ...) end

---@param focused boolean
function scene.focus(focused)
  if not focused and current.pause and not menu.current() then current.pause() end
end

---@param dt number
function scene.update(dt)
  local real_dt = 1 / ghost.app.tick_rate
  darkness = ui.clamp(darkness + (upcoming and real_dt or -real_dt) / FADE, 0, 1)
  if upcoming then
    if darkness == 1 then scene.set(table.unpack(upcoming, 1, upcoming.n)) end
  elseif menu.current() then
    menu.update(real_dt)
  else
    current.update(dt)
  end
  if current.animate then current.animate(dt) end
end

function scene.draw()
  current.draw()
  menu.draw()
  if darkness > 0 then ui.shade(darkness) end
end

return scene
