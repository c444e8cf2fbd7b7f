-- The pause menu.
local menus, play, progress = require "menus", require "scenes.play", require "progress"
local scene, ui = ghost.scene, ghost.ui

local pause = { overlay = true }
local WINDOW = { width = 110, modal = true, fixed = true }

function pause:enter() self.in_settings, self.ticks = false, 0 end

function pause:update()
  self.ticks = self.ticks + 1
  if self.in_settings then
    self.in_settings = menus.settings()
    return
  end
  ui.window("Paused", WINDOW)
  if ui.button("Resume") or self.ticks > 1 and (ghost.input.pressed("pause")
    or ghost.input.pressed("back")) then
    scene.pop()
  end
  if ui.button("Retry room") then play.go(play.door) end
  if ui.button("Map") then scene.switch((require "scenes.map")) end
  self.in_settings = ui.button("Settings")
  if ui.button("Save and leave") then
    progress.save()
    scene.reset(require "scenes.title", { transition = "fade" })
  end
  ui.end_window()
end

return pause
