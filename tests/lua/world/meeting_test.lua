-- Both sides of a contact or an overlap hear of it, whichever of them a handler destroys.
local test, world, physics = ghost.test, ghost.world, ghost.physics

for _, order in ipairs { { "shot", "enemy" }, { "enemy", "shot" } } do
  for what, act in pairs {
    itself = function(self) world.destroy(self) end,
    ["the other"] = function(_, other) world.destroy(other) end,
    everything = function() world.clear() end,
    ["both bodies"] = function(self, other)
      physics.destroy(self.body)
      physics.destroy(other.body)
    end,
  } do
    local title = ("the %s is older, and the shot destroys %s"):format(order[1], what)
    local heard
    local handlers = {
      shot = act,
      enemy = function(self, other)
        world.set_velocity(self, 1, 0)
        heard[#heard + 1] = { self.data, other.data, world.has_tag(other, "shot"),
          world.has_tag(other, "enemy"), math.floor(other.y + 0.5) }
      end,
    }
    local function spawn(name, on_contact)
      return world.spawn {
        y = 7, radius = 5, tags = name, data = name, on_contact = on_contact,
        body = { circle = 5, sensor = true },
      }
    end
    local function expect_one_hit()
      heard = {}
      test.ticks(3)
      test.equal(heard, { { "enemy", "shot", true, false, 7 } })
    end

    test.case("contact: " .. title, function()
      for _, name in ipairs(order) do spawn(name, handlers[name]) end
      expect_one_hit()
    end)

    test.case("overlap: " .. title, function()
      for i, name in ipairs(order) do
        spawn(name)
        world.on_overlap(name, order[3 - i], handlers[name])
      end
      expect_one_hit()
    end)
  end
end

test.case("every subscriber hears of a contact, and reads a body that an earlier one destroyed", function()
  local shot = world.spawn { x = 3, data = "shot", body = { circle = 5, sensor = true, layer = "shot" } }
  local wall = physics.body { type = "static", circle = 5, layer = "wall" }
  local heard
  ghost.events.on("contact_begin", function()
    world.destroy(shot)
    physics.destroy(wall)
  end)
  ghost.events.on("contact_begin", function(a, b)
    physics.impulse(a, 1, 0)
    heard = { a.alive, b.alive, a.layer, b.layer, a.entity.data, a.x }
  end)
  test.ticks(1)
  test.equal(heard, { false, false, "shot", "wall", "shot", 3 })
end)

test.case("a shot that is gone hits no second enemy, and cannot be read after the tick", function()
  local hits = 0
  local function hit() hits = hits + 1 end
  local shot = world.spawn { tags = "shot", radius = 5 }
  for _ = 1, 2 do world.spawn { tags = "enemy", radius = 5 } end
  world.on_overlap("shot", "enemy", world.destroy)
  world.on_overlap("enemy", "shot", hit)
  world.spawn { x = 50, body = { circle = 5, sensor = true }, on_contact = world.destroy }
  for _ = 1, 2 do world.spawn { x = 50, body = { type = "static", circle = 5 }, on_contact = hit } end
  test.ticks(1)
  test.equal({ hits, world.has_tag(shot, "shot") }, { 2, false })
  test.fails(function() return shot.data end, "has been destroyed")
  test.fails(function() world.set_position(shot, 0, 0) end, "has been destroyed")
end)

test.case("both sides hear that a contact ended, though the first handler destroys both", function()
  local ends = 0
  local function on_end()
    ends = ends + 1
    world.clear()
  end
  world.spawn { body = { circle = 5, sensor = true }, on_contact_end = on_end }
  world.spawn { vx = 120, body = { circle = 5 }, on_contact_end = on_end }
  test.ticks(20)
  test.equal(ends, 2)
end)
