-- The title, with the save slots.
local content, effects, menus = require "content", require "effects", require "menus"
local play, progress, room, view = require "scenes.play", require "progress", require "room",
  require "view"
local render, ui = ghost.render, ghost.ui

local title = {}
local MAIN = { x = 206, y = 142, width = 84, frame = "plain", focus = true }
local SLOTS = { x = 164, y = 142, width = 168, frame = "plain", focus = true }

local function slot_label(number)
  local saved = progress.peek(number)
  if not saved then return "" end
  local place = saved.has.beacon and "Beacon lit" or room.maps[saved.room].properties.title
  return place .. "  " .. progress.clock(saved.seconds)
end

function title:show(page)
  self.page, self.labels = page, {}
  for number = 1, progress.SLOTS do self.labels[number] = slot_label(number) end
end

function title:enter()
  progress.now.has["title.tmx#1"] = true -- Its brazier is lit.
  room.enter("title.tmx")
  ghost.camera.set_position(0, 0)
  ghost.world.spawn { x = 108, y = 151, image = content.ember.idle, origin = { 16, 20 },
    layer = effects.FRONT }
  self:show("main")
end

function title:update()
  if self.page == "settings" then
    if not menus.settings() then self:show("main") end
    return
  end
  ui.window("##" .. self.page, self.page == "main" and MAIN or SLOTS)
  if self.page == "main" then
    if ui.button("Play") then self:show("slots") end
    if ui.button("Settings") then self:show("settings") end
    if ui.button("Quit") then ghost.app.quit() end
  elseif self.page == "sure" then
    ui.label("Erase it for good?")
    if ui.button("Keep it") then self:show("slots") end
    if ui.button("Erase it") then
      ghost.save.delete(self.doomed)
      self:show("slots")
    end
  else
    for number, label in ipairs(self.labels) do
      local is_used = label ~= ""
      if is_used then ui.row(0, 14) end
      if ui.button((is_used and label or "New journey") .. "##" .. number) then
        progress.open(number)
        play.resume_journey()
      end
      if is_used and ui.button("×##" .. number) then self.page, self.doomed = "sure", number end
    end
  end
  ui.end_window()
  if ghost.input.pressed("back") then self:show("main") end
end

function title:draw()
  view.draw()
  if self.page == "settings" then return end
  render.sprite(content.logo, 156, 14)
end

return title
