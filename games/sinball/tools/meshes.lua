-- Writes the tiles' OBJ meshes. One unit is one tile; y is up and z points at the viewer.
-- Run from the game's folder: lua5.4 tools/meshes.lua
local lines, points = {}, 0

---Adds a flat face whose corners run anticlockwise.
---@param color number[]
---@param ... number[] Corners, each {x, y, z}.
local function face(color, ...)
  local indices = {}
  for i, p in ipairs { ... } do
    lines[#lines + 1] = ("v %.3f %.3f %.3f %.2f %.2f %.2f"):format(p[1], p[2], p[3],
      table.unpack(color))
    indices[i] = points + i
  end
  points = points + #indices
  lines[#lines + 1] = "f " .. table.concat(indices, " ")
end

---Joins two outlines that have as many corners.
local function band(color, back, front)
  for i = 1, #back do
    local j = i % #back + 1
    face(color, back[i], back[j], front[j], front[i])
  end
end

local function cap(color, outline) face(color, table.unpack(outline)) end

local function rectangle(x1, y1, x2, y2, z, inset)
  x1, y1, x2, y2 = x1 + inset, y1 + inset, x2 - inset, y2 - inset
  return { { x1, y1, z }, { x2, y1, z }, { x2, y2, z }, { x1, y2, z } }
end

---A circle or, given a second radius, a star.
local function ring(corners, radius, z, inner)
  local outline = {}
  for i = 1, corners do
    local angle, r = 2 * math.pi * i / corners, i % 2 == 1 and inner or radius
    outline[i] = { r * math.sin(-angle), r * math.cos(angle), z }
  end
  return outline
end

local function save(name)
  local file <close> = assert(io.open("data/common/meshes/" .. name .. ".obj", "w"))
  file:write("# Made by tools/meshes.lua\n", table.concat(lines, "\n"), "\n")
  lines, points = {}, 0
end

local function brick(x1, y1, x2, y2)
  local shade, z = 0.7 + 0.3 * math.random(), 0.40 + 0.06 * math.random()
  local color = { shade, shade * 0.96, shade }
  local edge, front = rectangle(x1, y1, x2, y2, z - 0.07, 0), rectangle(x1, y1, x2, y2, z, 0.06)
  for _, corner in ipairs(front) do
    corner[1] = corner[1] + (math.random() - 0.5) * 0.045
    corner[2] = corner[2] + (math.random() - 0.5) * 0.045
  end
  band(color, rectangle(x1, y1, x2, y2, -0.7, 0), edge)
  band(color, edge, front)
  cap(color, front)
end

math.randomseed(666)
for variant, joints in ipairs { { 0.15, -0.2 }, { -0.1, 0.5 }, { 0.5, 0.05 } } do
  for course, joint in ipairs(joints) do
    local bottom = course * 0.5 - 1
    brick(-0.5, bottom, joint, bottom + 0.5)
    if joint < 0.5 then brick(joint, bottom, 0.5, bottom + 0.5) end
  end
  save("wall" .. variant)
end

local GOLD, IRON, WHITE = { 1, 0.72, 0.25 }, { 0.2, 0.16, 0.22 }, { 1, 0.97, 0.85 }

band(IRON, ring(20, 0.46, -0.3), ring(20, 0.46, 0.1))
band(GOLD, ring(20, 0.46, 0.1), ring(20, 0.39, 0.22))
band(GOLD, ring(20, 0.39, 0.22), ring(20, 0.34, 0.16))
band({ 1, 0.13, 0.35 }, ring(20, 0.34, 0.16), ring(20, 0.22, 0.28))
cap({ 1, 0.2, 0.42 }, ring(20, 0.22, 0.28))
band(WHITE, ring(10, 0.25, 0.29, 0.1), ring(10, 0.01, 0.38))
save("bumper")

-- Two chevrons that point up.
for i, color in ipairs { { 0.45, 0.85, 0.2 }, { 0.85, 1, 0.4 } } do
  local y = i * 0.32 - 0.55
  local function chevron(z, w, h)
    return { { 0, y + 0.14 - h, z }, { w, y - 0.08 - h, z }, { w, y - 0.08 + h, z },
      { 0, y + 0.2 + h, z }, { -w, y - 0.08 + h, z }, { -w, y - 0.08 - h, z } }
  end
  band(color, chevron(-0.05, 0.34, 0.09), chevron(0.1, 0.29, 0.04))
  cap(color, chevron(0.1, 0.29, 0.04))
end
save("flipper")

band(IRON, rectangle(-0.46, -0.46, 0.46, 0.46, -0.3, 0), rectangle(-0.46, -0.46, 0.46, 0.46, 0, 0))
band({ 0.4, 0.6, 0.25 }, rectangle(-0.46, -0.46, 0.46, 0.46, 0, 0),
  rectangle(-0.46, -0.46, 0.46, 0.46, 0.04, 0.05))
cap({ 0.07, 0.11, 0.07 }, rectangle(-0.46, -0.46, 0.46, 0.46, 0.04, 0.05))
save("plate")

-- A maw: a rim, and teeth that point inwards.
band({ 0.45, 0.18, 0.75 }, ring(18, 0.49, -0.05), ring(18, 0.42, 0.08))
band({ 0.92, 0.8, 1 }, ring(18, 0.42, 0.08), ring(18, 0.41, 0.02, 0.24))
cap({ 0.02, 0, 0.04 }, ring(18, 0.43, -0.04))
save("hole")

band(GOLD, ring(16, 0.52, 0, 0.42), ring(16, 0.38, 0.06))
band(IRON, ring(16, 0.38, 0.06), ring(16, 0.32, 0))
save("spawn")

band({ 0.1, 0.55, 0.95 }, rectangle(-0.5, -0.5, 0.5, 0.5, -0.7, 0),
  rectangle(-0.5, -0.5, 0.5, 0.5, 0.32, 0))
cap({ 0.1, 0.5, 0.95 }, rectangle(-0.5, -0.5, 0.5, 0.5, 0.32, 0))
cap({ 0.4, 0.9, 1 }, { { -0.5, 0.5, 0.32 }, { 0.5, 0.5, 0.32 }, { 0.5, 0.5, -0.7 },
  { -0.5, 0.5, -0.7 } })
save("water")
