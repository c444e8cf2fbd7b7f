-- The rooms that Ember has seen, drawn small from their own "solid" layers.
local content, hero, hud, progress = require "content", require "hero", require "hud",
  require "progress"
local room, view = require "room", require "view"
local input, render = ghost.input, ghost.render

local map = { overlay = true }
local SCALE = 1 / 8

function map:enter()
  self.hero_x, self.hero_y = room.map.world_x + hero.entity.x, room.map.world_y + hero.entity.y
  self.x, self.y = self.hero_x, self.hero_y
end

function map:update()
  local x, y = input.vector("left", "right", "up", "down")
  self.x, self.y = math.max(0, math.min(self.x + x * 24, 10000)),
    math.max(-1100, math.min(self.y + y * 16, 700))
  if input.pressed("map") or input.pressed("back") or input.pressed("enter") then
    ghost.scene.pop()
  end
end

function map:draw()
  hud.panel(24, 30, 336, 166)
  render.text(room.map.properties.title, view.WIDTH / 2, 36, content.font, nil, "center")
  render.scissor(30, 50, 324, 140)
  render.translate(view.WIDTH / 2 - self.x * SCALE // 1, 120 - self.y * SCALE // 1)
  for name, seen in pairs(room.maps) do
    if progress.now.has[name] then
      render.push()
      render.scale(SCALE)
      render.color(0.2, 0.14, seen == room.map and 0.2 or 0.3)
      render.rect(seen.world_x, seen.world_y, seen.pixel_width, seen.pixel_height)
      render.color(1, 1, 1)
      render.map(seen, seen.world_x, seen.world_y, "solid")
      render.pop()
    end
  end
  hud.icon("flame", self.hero_x * SCALE, self.hero_y * SCALE - 2)
end

return map
