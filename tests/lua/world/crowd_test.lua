local test, world = ghost.test, ghost.world
local check = require "check"

local function distance(a, b)
  return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2)
end

test.case("a seeker goes at its speed and stops on its target", function()
  local target = world.spawn { x = 30, y = 40 }
  local seeker = world.spawn { seek = target, speed = 50 }
  test.ticks(30)
  check.at(seeker, 15, 20)
  test.ticks(40)
  check.at(seeker, 30, 40)
  test.near(seeker.vx, 0, 1e-3)
end)

test.case("acceleration limits a turn, and a lost target leaves it going straight", function()
  local target = world.spawn { x = 10000 }
  local seeker = world.spawn { seek = target, speed = 100, acceleration = 60 }
  test.ticks(30)
  test.near(seeker.vx, 30, 0.01)
  world.destroy(target)
  test.ticks(30)
  test.near(seeker.vx, 30, 0.01)
  test.equal(seeker.target, nil)
end)

test.case("a body and a child can seek a point", function()
  local rolling = world.spawn { body = { circle = 2 } }
  local child = world.spawn { parent = world.spawn { angle = 2, scale = 2 } }
  world.seek_point(rolling, 20, 10, 100)
  world.seek_point(child, 20, 10, 100)
  test.ticks(30)
  check.at(rolling, 20, 10)
  check.at(child, 20, 10)
end)

test.case("a heap on one spot spreads until all are clear", function()
  local heap = {}
  for i = 1, 100 do heap[i] = world.spawn { x = 120, y = 80, radius = 4, keep_apart = true } end
  local bystander = world.spawn { x = 120, y = 80, radius = 4 }
  test.ticks(240)
  for i, entity in ipairs(heap) do
    for j = 1, i - 1 do assert(distance(entity, heap[j]) > 7.8) end
  end
  check.at(bystander, 120, 80)
end)

test.case("a crowd packs around its target, neither crushed nor shaking", function()
  local target, crowd = world.spawn(), {}
  for i = 1, 300 do
    crowd[i] = world.spawn {
      x = math.random(-200, 200), y = math.random(-200, 200), data = {},
      radius = 6, keep_apart = true, seek = target, speed = 60,
    }
  end
  test.ticks(400)
  for _, entity in ipairs(crowd) do entity.data.x, entity.data.y = entity.x, entity.y end
  test.ticks(1)
  local moved, gaps = 0, 0
  for _, entity in ipairs(crowd) do
    assert(distance(entity, target) < 135)
    moved = moved + distance(entity, entity.data)
    gaps = gaps + select(2, world.nearest(entity.x, entity.y, nil, nil, entity))
  end
  assert(moved / #crowd < 0.4 and gaps / #crowd > 11)
end)

test.case("the small give way to the large, and bodies do not give way", function()
  local large = world.spawn { radius = 30, keep_apart = true }
  local small = world.spawn { x = 23, radius = 3, keep_apart = true }
  local rock = world.spawn { y = 99, radius = 9, keep_apart = true, body = { circle = 9 } }
  local walker = world.spawn { y = 100, radius = 9, keep_apart = true }
  test.ticks(30)
  assert(large.x < 0 and large.x > -0.2)
  test.near(distance(large, small), 33, 0.01)
  check.at(rock, 0, 99)
  check.at(walker, 0, 117)
end)

test.case("overlaps are reported as they begin, stay and end, in the order of the tags", function()
  local heard = { begin = {}, stay = {}, ["end"] = {} }
  local bullet = world.spawn { x = 0.5, vx = 60, radius = 1, tags = "bullet" }
  local enemy = world.spawn { x = 10, radius = 1, tags = { "enemy", "flying" } }
  world.spawn { x = 10, radius = 1, tags = "friend" }
  for when, ticks in pairs(heard) do
    world.on_overlap("enemy", "bullet", function(a, b)
      assert(a == enemy and b == bullet)
      ticks[#ticks + 1] = ghost.app.tick
    end, when)
  end
  test.ticks(20)
  test.equal(heard, { begin = { 8 }, stay = { 8, 9, 10, 11 }, ["end"] = { 12 } })
end)

test.case("a destroyed bullet hits no more, and its slot's next user does", function()
  local hits = 0
  local function fire() world.spawn { radius = 1, tags = "bullet" } end
  for _ = 1, 3 do world.spawn { radius = 5, tags = "enemy" } end
  local watch = world.on_overlap("bullet", "enemy", function(bullet)
    hits = hits + 1
    world.destroy(bullet)
    fire()
  end)
  fire()
  test.ticks(4)
  world.off_overlap(watch)
  test.ticks(4)
  test.equal({ hits, watch.alive }, { 4, false })
end)

test.case("one tag against itself gives each pair once", function()
  local pairs_heard = 0
  for _ = 1, 5 do world.spawn { radius = 1, tags = "cell" } end
  world.on_overlap("cell", "cell", function() pairs_heard = pairs_heard + 1 end)
  test.ticks(2)
  test.equal(pairs_heard, 10)
end)

test.case("a loop over a tag may spawn and destroy", function()
  local all, visited = {}, {}
  for i = 1, 6 do all[i] = world.spawn { tags = "ant", data = i } end
  world.set_enabled(all[6], false)
  for ant in world.each("ant") do
    visited[#visited + 1] = ant.data
    world.destroy(ant)
    world.destroy(all[3])
    world.spawn { tags = "ant", data = "new" }
    world.spawn { tags = "ant", data = "new" }
  end
  test.equal(visited, { 1, 2, 4, 5 })
  test.equal({ world.count_tagged("ant"), world.count_tagged("bee") }, { 8, 0 })
  world.clear("ant")
  test.equal(world.count, 0)
end)

test.case("queries find by area, nearness and tag", function()
  local a = world.spawn { x = 10, y = 10, tags = "tree" }
  local b = world.spawn { x = 30, y = 10, radius = 10, tags = "tree" }
  local c = world.spawn { x = 12, y = 12 }
  test.equal({ world.in_rect(0, 0, 21, 21) }, { { a, b, c }, 3 })
  test.equal({ world.in_circle(10, 10, 9, "tree", { b, b, b }) }, { { a }, 1 })
  test.equal({ world.nearest(33, 14) }, { b, 5 })
  test.equal(world.nearest(10, 10, "tree", nil, a), b)
  test.equal(world.nearest(10, 10, "tree", 19, a), nil)
  world.remove_tag(a, "tree")
  world.add_tag(c, "tree")
  test.equal(world.nearest(0, 0, "tree"), c)
end)

test.case("the limit on tags is named", function()
  local entity = world.spawn()
  for i = 1, 256 do world.add_tag(entity, "tag" .. i) end
  test.fails(function() world.add_tag(entity, "more") end, "limit of 256")
end)

test.case("reads, setters and queries make no garbage", function()
  for i = 1, 200 do world.spawn { x = i, tags = "ant", image = check.art "square" } end
  local list = {}
  check.no_garbage(function()
    for ant in world.each("ant") do
      world.set_position(ant, ant.x, ant.vy)
      world.set_color(ant, 1, 0, 0)
    end
    world.in_circle(50, 0, 20, "ant", list)
    world.in_rect(0, 0, 100, 1, nil, list)
    world.nearest(5, 5, "ant")
  end)
end)
