local hex, path, random, test = ghost.hex, ghost.path, ghost.random, ghost.test

local LAYOUTS = { "odd_rows", "even_rows", "odd_columns", "even_columns" }

local function drawn(layout, ...)
  local rows, cost = { ... }, {}
  for mark in table.concat(rows):gmatch(".") do cost[#cost + 1] = tonumber(mark) or mark == "." end
  return { width = #rows[1], height = #rows, cost = cost, layout = layout }
end

local function spelled(cells)
  local words = {}
  for i, cell in ipairs(cells) do words[i] = cell.x .. "," .. cell.y end
  return table.concat(words, " ")
end

test.case("a path goes round walls and dear ground, and leaves out its start", function()
  local steps, cost = path.find(drawn("square", ".#.", ".9.", "..."), 0, 0, 2, 0)
  test.equal(spelled(steps), "0,1 0,2 1,2 2,2 2,1 2,0")
  test.equal({ "" .. cost, steps[2].cost }, { "6", 2 })
  test.equal({ path.find(drawn("square", "#"), 0, 0, 0, 0) }, { {}, 0 })
end)

test.case("there is no path through a wall, off the grid or over the budget", function()
  local grid = drawn("square", "...#.")
  test.equal(path.find(grid, 0, 0, 4, 0), nil)
  test.equal(path.find(grid, 0, 0, -1, 0), nil)
  test.equal(path.find(grid, 0, 0, 2, 0, 1.9), nil)
  test.equal(#path.find(grid, 0, 0, 2, 0, 2), 2)
end)

test.case("diagonal steps cost more and cut no corner", function()
  test.near(select(2, path.find(drawn("diagonal", "..", ".."), 0, 0, 1, 1)), math.sqrt(2), 1e-12)
  test.equal(spelled(path.find(drawn("diagonal", ".#", ".."), 0, 0, 1, 1)), "0,1 1,1")
  test.equal(path.find(drawn("diagonal", ".#", "#."), 0, 0, 1, 1), nil)
end)

test.case("reach lists what a budget buys, cheapest first", function()
  test.equal(spelled(path.reach(drawn("square", ".2.", ".#.", "..."), 0, 0, 2)), "0,0 0,1 1,0 0,2")
  local tenths = { width = 9, height = 1, least_cost = 0.1, cost = function() return 0.1 end }
  test.equal(#path.reach(tenths, 0, 0, 0.3), 4)
end)

test.case("on random hex maps find and reach give the costs that plain relaxing does", function()
  local stream, SIZE = random.stream(1), 9
  for _, layout in ipairs(LAYOUTS) do
    local grid, best = { width = SIZE, height = SIZE, layout = layout, cost = {} }, { 0 }
    for i = 1, SIZE * SIZE do grid.cost[i] = random.pick(stream, { 1, 1, 2, 3, 8, math.huge }) end
    for _ = 1, 30 do
      for i, cost in pairs(best) do
        for _, to in ipairs(hex.ring((i - 1) % SIZE, (i - 1) // SIZE, 1, layout)) do
          local j = to.x >= 0 and to.x < SIZE and to.y * SIZE + to.x + 1
          local total = cost + (grid.cost[j] or math.huge)
          if total < (best[j] or math.huge) then best[j] = total end
        end
      end
    end
    local reached = {}
    for _, cell in ipairs(path.reach(grid, 0, 0)) do
      reached[cell.y * SIZE + cell.x + 1] = cell.cost
      test.equal(select(2, path.find(grid, 0, 0, cell.x, cell.y)), cell.cost)
    end
    test.equal(reached, best)
  end
end)

test.case("a cost function knows both ends of a step, may search, and may not change", function()
  local one_way = { width = 3, height = 1 }
  function one_way.cost(x, _, from_x)
    return x > from_x and #path.find(drawn("square", "..."), 0, 0, 2, 0)
  end
  test.equal(select(2, path.find(one_way, 0, 0, 2, 0)), 4)
  test.equal(path.find(one_way, 2, 0, 0, 0), nil)
  function one_way.cost() ghost.app.set_paused(true) end
  test.fails(function() path.find(one_way, 0, 0, 2, 0) end, "may only read")
end)

test.case("open ground is crossed without being flooded", function()
  local asked = 0
  local function cost() asked = asked + 1 return 1 end
  test.equal(#path.find({ width = 200, height = 200, cost = cost }, 0, 0, 199, 199), 398)
  assert(asked < 2000, asked)
end)

test.case("a faulty grid is named", function()
  test.fails(function() path.find(drawn("square", ".0"), 0, 0, 1, 0) end, "cell 1, 0 costs 0")
  test.fails(function() path.reach(drawn("square", "."), 1, 0) end, "outside the grid of 1 by 1")
  test.fails(function() path.reach(drawn("odd_row", "."), 0, 0) end, "odd_rows")
  test.fails(function() path.reach({ width = 9999, height = 9999, cost = {} }, 0, 0) end, "limit")
end)

test.case("each layout pushes the rows or columns that it names", function()
  test.equal(spelled(hex.ring(2, 2, 1)), "3,2 2,3 1,3 1,2 1,1 2,1")
  test.equal(spelled(hex.ring(2, 2, 1, "even_rows")), "3,2 3,3 2,3 1,2 2,1 3,1")
  test.equal(spelled(hex.ring(2, 2, 1, "odd_columns")), "3,2 2,3 1,2 1,1 2,1 3,1")
  test.equal(spelled(hex.ring(2, 2, 1, "even_columns")), "3,3 2,3 1,3 1,2 2,1 3,2")
  test.equal({ hex.to_axial(3, 5) }, { 1, 5 })
  test.equal({ hex.from_axial(1, -3) }, { -1, -3 })
end)

test.case("pixels, corners, neighbours and lines agree, on both sides of 0", function()
  for _, layout in ipairs(LAYOUTS) do
    local cells = hex.range(-1, 1, 3, layout)
    test.equal(#cells, 37)
    for _, cell in ipairs(cells) do
      local x, y = hex.to_pixel(cell.x, cell.y, 10, layout)
      for side = 1, 6 do
        local ax, ay = hex.corner(side, 10, layout)
        local bx, by = hex.corner(side + 1, 10, layout)
        test.equal({ hex.from_pixel(x + ax * 0.99, y + ay * 0.99, 10, layout) }, { cell.x, cell.y })
        test.equal({ hex.from_pixel(x + (ax + bx) * 0.51, y + (ay + by) * 0.51, 10, layout) },
          { hex.neighbor(cell.x, cell.y, side, layout) })
      end
      local line = hex.line(-1, 1, cell.x, cell.y, layout)
      test.equal({ line[1], line[#line] }, { { x = -1, y = 1 }, cell })
      for i = 2, #line do
        test.equal(hex.distance(line[i - 1].x, line[i - 1].y, line[i].x, line[i].y, layout), 1)
      end
    end
  end
end)
