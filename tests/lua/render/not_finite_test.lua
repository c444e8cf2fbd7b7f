-- Infinity or NaN as a coordinate, a size or a count gives a Lua error, or draws nothing.
local check = require "check"
local assets, particles, render, test = ghost.assets, ghost.particles, ghost.render, ghost.test

local NOT_FINITE = { math.huge, -math.huge, 0 / 0 }

local function copy(values)
  local copied = {}
  for key, value in pairs(values) do copied[key] = type(value) == "table" and copy(value) or value end
  return copied
end

-- Calls `try(arguments, what)` with each number, at any depth, spoiled in each way.
local function each_spoiled(name, good, try)
  local arguments = copy(good)
  local function spoil(holder, path)
    for key, kept in pairs(holder) do
      if type(kept) == "table" then spoil(kept, path .. key .. ".") end
      for _, bad in ipairs(type(kept) == "number" and NOT_FINITE or {}) do
        holder[key] = bad
        try(arguments, ("%s with %s as argument %s%s"):format(name, bad, path, key))
        holder[key] = kept
      end
    end
  end
  spoil(arguments, "")
end

local function small_map()
  local map = assets.new_map { width = 1, height = 1, tile_width = 4,
    tileset = assets.texture("art/quarters.png") }
  assets.set_tile(map, 1, 0, 0, 1)
  return map
end

test.case("a drawing call raises or draws nothing", function()
  local image, corners = assets.texture("art/quarters.png"), { 2, 2, 20, 2, 9, 20 }
  local blank = check.bytes(function() end)
  for name, good in pairs {
    arc = { 9, 9, 8, 0, 3, 2 },
    circle = { 9, 9, 8 },
    circle_outline = { 9, 9, 8, 2 },
    draw_label = { render.label { text = "A" }, 2, 2 },
    ellipse = { 9, 9, 8, 4 },
    ellipse_outline = { 9, 9, 8, 4, 2 },
    line = { 2, 2, 9, 9, 2 },
    map = { small_map(), 2, 2 },
    mesh = { assets.mesh("art/cube.obj"), 20, 20, 0, 9, 1, 1, 1 },
    nine_slice = { image, 2, 2, 20, 20, 2, 2, 2, 2 },
    pie = { 9, 9, 8, 0, 3 },
    polygon = { corners },
    polygon_outline = { corners, 2 },
    polyline = { corners, 2 },
    rect = { 2, 2, 9, 9, 2 },
    rect_outline = { 2, 2, 9, 9, 2, 2 },
    region = { image, 0, 0, 4, 4, 2, 2, 0, 1, 1, 0, 0 },
    sprite = { image, 2, 2, 0, 1, 1, 0, 0 },
    text = { "A", 2, 2, assets.font("mono", 12), 50 },
    tile = { small_map(), 2, 2, 1 },
    triangles = { { 2, 2, 0, 0, 1, 1, 1, 1, 20, 2, 0, 0, 1, 1, 1, 1, 9, 20, 0, 0, 1, 1, 1, 1 } },
  } do
    assert(check.bytes(function() render[name](table.unpack(good)) end) ~= blank, name .. " drew nothing")
    -- One picture for all of a function's calls: reading pixels is the slow part.
    local accepted = {}
    local drawn = check.bytes(function()
      each_spoiled(name, good, function(arguments, what)
        if pcall(render[name], table.unpack(arguments)) then accepted[#accepted + 1] = what end
      end)
    end)
    assert(drawn == blank, "something was drawn; these raised no error: " .. table.concat(accepted, ", "))
  end
end)

test.case("whatever takes a count or a size raises", function()
  local canvas, pixel = render.canvas { width = 4, height = 4 }, "\0\0\0\0"
  for name, good in pairs {
    ["assets.font"] = { "mono", 12 },
    ["assets.new_map"] = { { width = 2, height = 2, tile_width = 4, tile_height = 4, margin = 0, spacing = 0 } },
    ["assets.new_texture"] = { { width = 2, height = 2 } },
    ["assets.set_pixels"] = { assets.new_texture { width = 2, height = 2 }, pixel, 0, 0, 1, 1 },
    ["camera.set_bounds"] = { 0, 0, 500, 500 },
    ["camera.set_dead_zone"] = { 9, 9 },
    ["camera.set_zoom"] = { 2 },
    ["hex.line"] = { 0, 0, 2, 2 },
    ["hex.range"] = { 0, 0, 2 },
    ["hex.ring"] = { 0, 0, 2 },
    ["particles.burst"] = { particles.emitter {}, 3, 0, 0 },
    ["particles.emitter"] = { { burst = 3, max = 9, rate = 5, warm_up = 1, size = 2, area = { 4, 4 } } },
    ["physics.bodies_in_circle"] = { 0, 0, 9 },
    ["physics.bodies_in_rect"] = { 0, 0, 9, 9 },
    ["physics.body"] = { { x = 0, y = 0, box = { 4, 4 } } },
    ["render.canvas"] = { { width = 2, height = 2 } },
    ["render.label"] = { { text = "A", width = 50 } },
    ["render.read_pixels"] = { canvas, 0, 0, 1, 1 },
    ["render.write_pixels"] = { canvas, pixel, 0, 0, 1, 1 },
    ["window.set_size"] = { 240, 160 },
    ["world.in_circle"] = { 0, 0, 9 },
    ["world.in_rect"] = { 0, 0, 9, 9 },
    ["world.spawn"] = { { x = 0, y = 0, radius = 4 } },
  } do
    local call = ghost[name:match("^%w+")][name:match("[%w_]+$")]
    call(table.unpack(good))
    each_spoiled(name, good, function(arguments, what)
      assert(not pcall(call, table.unpack(arguments)), what .. " raised no error")
    end)
  end
end)
