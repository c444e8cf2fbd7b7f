-- Hearts, sparks, the Queen's health, and notices.
local content, hero, progress = require "content", require "hero", require "progress"
local queen, view = require "queen", require "view"
local assets, render = ghost.assets, ghost.render

local hud = {}
local notice = { text = "", seconds = 0 }

ghost.events.on("notice", function(text) notice.text, notice.seconds = text, 2.5 end)

function hud.update(dt) notice.seconds = notice.seconds - dt end

---@param tag string Of things.aseprite.
function hud.icon(tag, x, y, scale)
  render.sprite(assets.frame_at(content.things[tag], ghost.app.tick / 60), x, y, 0, scale or 1,
    scale or 1, 24, 24)
end

function hud.panel(x, y, width, height) render.nine_slice(content.panel, x, y, width, height, 5) end

function hud.draw()
  for i = 1, progress.now.hearts do
    hud.icon(i <= hero.health and "life" or "no_life", i * 12 - 1, 11)
  end
  hud.icon("spark", 11, 24)
  render.color(1, 0.9, 0.7)
  render.text(progress.now.sparks, 19, 19, content.font)
  if queen.entity and queen.entity.alive then
    render.text("The Moth Queen", view.WIDTH / 2, 187, content.font, nil, "center")
    render.color(1, 1, 1)
    hud.panel(112, 198, 160, 11)
    render.color(0.86, 0.35, 0.75)
    render.rect(117, 202, 150 * queen.entity.data.health // queen.HEALTH, 3)
  end
  render.color(1, 0.9, 0.7, math.min(notice.seconds * 2, 1))
  render.text(notice.text, view.WIDTH - 8, 6, content.font, nil, "right")
  render.color(1, 1, 1)
end

return hud
