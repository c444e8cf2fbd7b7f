local Menu = require "menu"
local content = require "content"
local paint = require "paint"
local settings = require "scenes.settings"

local input, scene = ghost.input, ghost.scene

local pause = { overlay = true }

local ITEMS = {
  { label = "Carry on", choose = scene.pop },
  { label = "Start again", choose = function() scene.pop { data = "again" } end },
  settings.ITEM,
  { label = "Back to the title", choose = function() scene.pop { data = "title" } end },
}

---@param share number Of the volume that the player has chosen.
local function set_music(share)
  ghost.audio.set_bus_volume("music", share * ghost.settings.get("volume.music", 1))
end

function pause.suspend() set_music(1) end

function pause.resume() set_music(0.3) end

function pause:enter()
  self.menu = Menu(ITEMS)
  ghost.app.set_paused(true)
  set_music(0.3)
end

function pause.leave()
  ghost.app.set_paused(false)
  set_music(1)
end

function pause:update()
  if input.pressed("pause") or input.pressed("back") then return scene.pop() end
  self.menu:update()
end

function pause:draw()
  paint.dim(1)
  paint.panel("", 245, 95, 310, 410, 0.97)
  paint.text("PAUSED", 400, 120, content.fonts.large, paint.MINT)
  self.menu:draw(182)
  paint.controls(275, 350)
end

return pause
