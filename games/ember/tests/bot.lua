-- Plays by pressing actions. It looks at the game, as a player does, and never changes it.
local hero, play, queen = require "hero", require "scenes.play", require "queen"
local room, talk = require "room", require "scenes.talk"
local scene, test, world = ghost.scene, ghost.test, ghost.world

local bot = { script = {} } -- What it has pressed, as the lines of an input script.
local held = {}
local LEFT_ROOM, LOST = {}, {} -- What a route is ended with.
local me ---@type ghost.Entity

function bot.hold(action, down)
  if (held[action] or false) == (down or false) then return end
  held[action] = down
  table.insert(bot.script, ("%d %s %d"):format(ghost.app.tick + 1, action, down and 1 or 0))
  if down then test.press(action) else test.release(action) end
end

local function let_go()
  for action in pairs(held) do bot.hold(action, false) end
end

function bot.tap(...)
  for _, action in ipairs { ... } do
    let_go()
    test.ticks(2)
    bot.hold(action, true)
    test.ticks(2)
  end
  let_go()
end

---Reads any dialogue, and waits for any transition.
function bot.settle()
  while scene.current == talk or scene.changing do
    if scene.changing then test.ticks(1) else bot.tap("enter") end
  end
end

local function tick()
  local x = me.x
  test.ticks(1)
  bot.hold("strike", false)
  bot.hold("dash", false)
  bot.settle()
  if scene.current ~= play or hero.entity ~= me then error(LEFT_ROOM) end
  if math.abs(me.x - x) > 12 then error(LOST) end -- Spikes have put Ember back.
end

local function steer(x, slack)
  local gap = x - me.x - me.vx * 0.05
  bot.hold("right", gap > (slack or 2))
  bot.hold("left", gap < -(slack or 2))
end

---Strikes what is in reach. Returns an enemy or a shot that is close enough to stand and face.
local function defend()
  local foe, distance = world.nearest(me.x, me.y, "harmful", 46)
  foe = world.nearest(me.x, me.y, "shot", 40) or foe
  if not foe or math.abs(foe.y - me.y) > 30 then return nil end
  local ahead = (foe.x - me.x) * hero.facing
  bot.hold("strike", ahead > -4 and ahead < 38 and math.abs(foe.y - me.y) < 19
    and ghost.app.tick % 2 == 0)
  return (distance or 0) < 33 and foe or nil
end

local function face(x)
  bot.hold("right", x > me.x + 3 and hero.facing < 0)
  bot.hold("left", x < me.x - 3 and hero.facing > 0)
end

---Calls `step` each tick until it returns true.
local function until_done(step, most)
  for _ = 1, most or 600 do
    if step() then return end
    tick()
  end
  error(LOST)
end

local function middle(column) return column * 16 + 8 end
local function is_on(row) return me.body.on_ground and math.abs(me.y + 9 - row * 16) < 5 end

-- The moves of a route. Places are in tiles.
local moves = {}

---Walks or falls to a column, and to a row if one is given. It fights what it meets.
function moves.go(column, row)
  bot.hold("jump", false)
  until_done(function()
    local foe = defend()
    if foe and me.body.on_ground then face(foe.x) else steer(middle(column)) end
    return math.abs(me.x - middle(column)) < 4 and (not row or is_on(row))
  end, 1200)
end

local function land(column, row, each_tick)
  until_done(function()
    defend()
    steer(middle(column))
    if each_tick then each_tick() end
    return is_on(row) and me.vy >= 0
  end, 240)
end

function moves.jump(column, row, dashes)
  bot.hold("jump", false)
  local x = me.x
  -- It waits for a beetle to leave the far side, and for what is coming at it.
  until_done(function()
    local there, foe = world.nearest(middle(column), row * 16, "enemy", 56), defend()
    local blocked = there and there.body and (math.abs(there.x - middle(column)) < 20
      or (middle(column) - there.x) * there.vx > 0)
    if foe then face(foe.x) else steer(x, 4) end
    return not (blocked or foe) and (me.body.on_ground or hero.swimming)
  end)
  steer(middle(column))
  tick()
  bot.hold("jump", true)
  until_done(function() return me.vy < 0 end, 20)
  land(column, row, function()
    if dashes and me.vy > 40 then dashes = bot.hold("dash", true) end
  end)
end

function moves.dash(column, row) moves.jump(column, row, true) end

---Walks on to a spring, and from the top of the bounce steers to a ledge.
function moves.bounce(spring, column, row)
  until_done(function()
    steer(middle(spring))
    defend()
    return me.vy < -400
  end)
  until_done(function()
    steer(middle(spring))
    return me.y + 9 < row * 16 + 30
  end, 60)
  land(column, row)
end

---Kicks up the wall on that side.
function moves.climb(side, row)
  until_done(function()
    steer(me.x + side * 40)
    local ready = me.body.on_ground and not is_on(row) or me.body.wall == side and me.vy > -60
    bot.hold("jump", not (ready and held.jump) and (ready or me.vy < 0))
    defend()
    return is_on(row)
  end, 900)
end

function moves.swim(column, row)
  bot.hold("jump", false)
  until_done(function()
    local gap = row * 16 - me.y - me.vy * 0.1
    defend()
    steer(middle(column))
    bot.hold("down", gap > 2)
    bot.hold("up", gap < -2)
    return math.abs(me.x - middle(column)) < 8 and math.abs(gap) < 8
  end)
  let_go()
end

---Waits for a lift to come to one place, and rides it to another.
function moves.ride(column, row, to_column, to_row)
  local function lift_at(x, y) return world.nearest(middle(x), y * 16 + 3, "lift", 5) end
  local function stand(x)
    local foe = defend()
    if foe and math.abs(me.x - x) < 14 then face(foe.x) else steer(x, 6) end
  end
  local x = me.x
  until_done(function() return stand(x) or lift_at(column, row) end, 1200)
  local lift = assert(lift_at(column, row))
  until_done(function()
    steer(lift.x)
    bot.hold("jump", me.y > lift.y - 10 and (me.body.on_ground or me.vy < 0))
    return me.body.ground == lift.body
  end, 90)
  until_done(function()
    if me.y > lift.y + 20 or math.abs(me.x - lift.x) > 40 then error(LOST) end
    return stand(lift.x) or lift_at(to_column, to_row)
  end)
end

function moves.duel()
  until_done(function()
    local boss = queen.entity
    if not (boss and boss.alive) then return steer(208) end
    local gap, foe = boss.x - me.x, defend()
    local side = math.abs(boss.x - 208) > 110 and (boss.x < 208 and 1 or -1) or gap < 0 and 1 or -1
    if not world.has_tag(boss, "harmful") then
      if math.abs(gap) > 36 then steer(boss.x) else face(boss.x) end
      bot.hold("strike", math.abs(gap) < 44 and ghost.app.tick % 2 == 0)
    elseif boss.y > 140 and math.abs(boss.vx) > 100 and gap * boss.vx < 0 then
      face(boss.x)
      bot.hold("dash", math.abs(gap) < 52)
    elseif boss.y < 56 or boss.vy > 300 then
      steer(boss.x + side * 44)
    elseif foe then
      face(foe.x)
    else
      steer(208, 30)
    end
  end, 20000)
end

---Follows a room's route, such as "go 5; jump 9 11", until Ember is elsewhere. If it goes wrong, it
---chooses "Retry room" from the menu.
---@return string? failed The move that went wrong.
function bot.follow(route)
  me = hero.entity
  for move in route:gmatch("%a[^;]*") do
    local numbers = {}
    for word in move:gmatch("[-%d.]+") do numbers[#numbers + 1] = tonumber(word) end
    local finished, ending = pcall(moves[move:match("%a+")], table.unpack(numbers))
    if ending == LEFT_ROOM then return nil end
    if ending == LOST then
      local failed = ("%s: %s, at %.1f %.1f"):format(room.name, move, me.x / 16, (me.y + 9) / 16)
      bot.tap("pause", "down", "enter")
      test.wait(function() return hero.entity ~= me end)
      bot.settle()
      return failed
    end
    assert(finished, ending)
  end
  error(room.name .. ": the route does not leave the room")
end

return bot
