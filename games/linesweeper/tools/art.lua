-- Draws the images with ImageMagick's `convert`, in greys that the game tints. Run from the game's
-- folder: lua5.4 tools/art.lua

---@param name string
---@param size string
---@param steps string What `convert` does to a clear picture.
local function picture(name, size, steps)
  local command = "convert -size %s xc:'#fff0' %s -depth 8 -strip PNG32:art/%s.png"
  assert(os.execute(command:format(size, steps:gsub("\n", " "), name)))
end

---A white picture whose alpha is a formula of `xx` and `yy`, which run from -1 to 1.
local function veil(name, size, formula)
  local setup = "xx=(2*i+1)/w-1; yy=(2*j+1)/h-1; rr=hypot(xx,yy); "
  picture(name, size, ("-channel A -fx '%s%s' +channel"):format(setup, formula))
end

veil("glow", "64x64", "max(0,1-rr)^2")
veil("fade", "4x256", "((1-yy)/2)^2")
veil("ray", "32x128", "((1-yy)/2)^1.5*cos(xx*pi/2)^2")
veil("bubble", "32x32", "max(0,min(1,(0.95-rr)*12))*(0.1+rr^5)+max(0,1-4*hypot(xx+0.35,yy+0.35))")

picture("cell", "60x60", [[
  -fill '#fff' -draw 'roundrectangle 2,2 57,57 17,17'
  -fill '#999' -draw 'roundrectangle 6,6 53,53 13,13'
  -fill '#b4b4b4' -draw 'circle 29.5,29.5 29.5,13'
  -fill '#dcdcdc' -draw 'circle 29.5,29.5 29.5,21']])

picture("pearl", "48x48", [[
  -fill '#1c2440' -draw 'circle 23.5,23.5 23.5,2'
  -fill '#b9b4dc' -draw 'circle 23.5,23.5 23.5,6'
  -fill '#eeeaff' -draw 'circle 21.5,21.5 21.5,8'
  -fill '#fff' -draw 'circle 18,17 18,11']])

-- Boulders, and kelp that grows taller toward the sides.
math.randomseed(20)
local shapes = {}
local function shape(format, ...) shapes[#shapes + 1] = format:format(...) end
for x = 0, 800, 28 do
  local rise = 18 + math.abs(x - 400) / 9 * math.random()
  shape("ellipse %d,260 %d,%.0f 0,360", x, math.random(30, 55), rise)
end
for _ = 1, 26 do
  local root, phase = math.random(800), math.random() * 6
  local height = 30 + math.abs(root - 400) / 2 * (0.5 + math.random() / 2)
  for up = 0, height, 3 do
    local x, y = root + 9 * math.sin(phase + up / 26), 255 - up
    local width = 1.5 + (1 - up / height) * 3 + 2.5 * math.sin(up / 7) ^ 2
    shape("ellipse %.1f,%.1f %.1f,5 0,360", x, y, width)
  end
end
picture("reef", "800x260", ("-fill white -draw '%s'"):format(table.concat(shapes, " ")))
