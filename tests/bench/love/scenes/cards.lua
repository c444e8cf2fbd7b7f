-- Cards that glide to and fro, each on a tween of its own.
local bench = require "bench"

local count = bench.size(2000)
local tweens = {}
for i, card in ipairs(bench.scatter(count)) do
  tweens[i] = { target = card, seconds = 0.3 + card.shade, time = 0,
    from = { x = card.x, y = card.y }, to = { x = 400, y = 300 } }
end

local function update(dt)
  for _, tween in ipairs(tweens) do
    tween.time = tween.time + dt
    local part = (1 - math.cos(tween.time / tween.seconds * math.pi)) / 2
    for key, from in pairs(tween.from) do tween.target[key] = from + (tween.to[key] - from) * part end
  end
end

return { n = count, update = update }
