local noise, random, test = ghost.noise, ghost.random, ghost.test

local function rolls(stream)
  local list = {}
  for i = 1, 8 do list[i] = random.integer(stream, 1000) end
  return table.concat(list, " ")
end

test.case("a stream depends on its seed and branch alone", function()
  local first = rolls(random.stream(7, "map"))
  math.random()
  test.equal(rolls(random.stream(7, "map")), first)
  assert(rolls(random.stream(7, "loot")) ~= first and rolls(random.stream(8, "map")) ~= first)
  assert(rolls(random.stream()) ~= rolls(random.stream()))
end)

test.case("a saved stream goes on where it was", function()
  local stream = random.stream("saved")
  rolls(stream)
  ghost.save.write("stream", { stream = stream })
  test.equal(rolls(ghost.save.read("stream").stream), rolls(stream))
end)

test.case("each kind of draw has the spread that it promises", function()
  local stream, N = random.stream(1), 4000
  local sum, squares, hits, picks, dice, firsts = 0, 0, 0, { 0, 0, 0 }, {}, { 0, 0, 0 }
  for _ = 1, N do
    local number = random.number(stream, -2, -1)
    assert(number >= -2 and number < -1)
    local normal = random.normal(stream, 5, 2)
    sum, squares = sum + normal, squares + (normal - 5) ^ 2
    if random.chance(stream, 0.25) then hits = hits + 1 end
    local pick = random.pick(stream, { 1, 2, 3 }, { 1, 0, 3 })
    picks[pick] = picks[pick] + 1
    dice[random.integer(stream, -1, 1)] = true
    local first = random.shuffle(stream, { 1, 2, 3 })[1]
    firsts[first] = firsts[first] + 1
  end
  test.near(sum / N, 5, 0.1)
  test.near(math.sqrt(squares / N), 2, 0.1)
  test.near(hits / N, 0.25, 0.03)
  test.near(picks[3] / N, 0.75, 0.03)
  test.equal(picks[2], 0)
  test.equal(dice, { [-1] = true, [0] = true, true })
  for _, count in ipairs(firsts) do test.near(count / N, 1 / 3, 0.03) end
  test.equal({ random.pick(stream, {}), (random.pick(stream, { 1 }, { 0 })) }, {})
end)

test.case("draw may use only its own streams", function()
  local stream, own = random.stream(1), nil
  test.draw(function()
    test.fails(function() random.number(stream) end, "move this call to update")
    own = rolls(random.stream(1))
  end)
  test.equal(rolls(stream), own)
  test.fails(function() random.integer(1, 6) end, "a stream from ghost.random.stream")
end)

test.case("noise is smooth, spans 0 to 1, and varies at whole coordinates", function()
  local lowest, highest, last = 1, 0, noise.at(-50, -15, -35)
  for i = -4999, 5000 do
    local value = noise.at(i / 100, i * 0.003, i * 0.007)
    test.near(value, last, 0.05)
    lowest, highest, last = math.min(lowest, value), math.max(highest, value), value
  end
  assert(lowest >= 0 and lowest < 0.1 and highest > 0.9 and highest <= 1)
  assert(noise.at(0) ~= noise.at(3) and noise.at(1, 2, 3, 4) ~= noise.at(1, 2, 3, 5))
  test.equal(noise.at(1e30), 0.5)
end)

test.case("noise has the values that it was released with", function()
  local points, cells = 0, 0
  for i = 1, 3000 do points = points + noise.at(i * 0.37 - 500, i * i % 97 * 0.11, i % 5 * 0.3, i % 3) * i end
  for i, value in ipairs(noise.grid { width = 131, height = 7, x = -60, scale = 9, octaves = 5, seed = 2, z = 3 }) do
    cells = cells + value * i
  end
  test.equal({ points, cells }, { 0x1.148e4e98fecc9p+21, 0x1.8e14f5acef383p+17 })
end)

test.case("a row of noise, worked out together, has each point's own value", function()
  for _, scale in ipairs { 0.7, 1e-14 } do
    for i, value in ipairs(noise.grid { width = 301, height = 1, x = -150, y = 3, scale = scale, octaves = 1 }) do
      test.equal(value, noise.at((i - 151) / scale, 3 / scale))
    end
  end
end)

test.case("a grid of noise holds what fractal gives, row by row", function()
  local values = noise.grid { width = 4, height = 3, x = 10, scale = 8, seed = 3 }
  test.equal(#values, 12)
  test.equal(values[2 * 4 + 1 + 1], noise.fractal(11, 2, { scale = 8, seed = 3 }))
  test.equal(noise.fractal(4, 2, { scale = 8, octaves = 1 }), noise.at(0.5, 0.25))
  test.fails(function() noise.fractal(0, 0, { scale = 0 }) end, "more than 0")
end)
