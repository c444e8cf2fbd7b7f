local level = require "level"

local test = ghost.test

local TEXT = "3 2\n2 0 3\n1 1 9\n"
local GRID = { width = 3, height = 2, tiles = { 2, 0, 3, 1, 1, 9 } }

test.case("a level reads as people type it", function()
  for _, text in ipairs {
    TEXT,
    "\239\187\191" .. TEXT,
    "3 2\r\n2 0 3\r\n1 1 9",
    "3 2\r2 0 3\r1 1 9\r",
    "\n3\n2\n\n\t2\t0\t3  \n\n 1 1 09\n\n",
    "3 2 2 0 3 1 1 9",
    "# My level\n3 2 # size\n2 0 3\n1 1 9\n",
    "\255\254" .. TEXT:gsub(".", "%0\0"),
  } do
    test.equal(level.parse(text, "a.txt"), GRID)
  end
  test.equal(level.format(GRID), TEXT)
end)

test.case("a mistake is named with its line", function()
  for text, message in pairs {
    [""] = "a.txt:1: a level starts with its width and height",
    ["0 2"] = "a.txt:1: the width is 0",
    ["3\n999"] = "a.txt:2: the height is 999",
    ["3 2\r\n\r\n2 0\r\n1 1 3"] = "a.txt:3: a level of 3 by 2 needs 6 tiles, but has 5; this line",
    ["3 2\n2 0 3\n1 1 1 1\n"] = "a.txt:3: a level of 3 by 2 needs 6 tiles, but has 7",
    ["3 2\n2 0 3\n"] = "a.txt:2: a level of 3 by 2 needs 6 tiles, but has 3",
    ["3 1\n2 0 3\n1 1 1\n1 1 1\n"] = "a.txt:3: a level of 3 by 1 needs 3 tiles, but has 9",
    ["3 2\n2 0 3\n1 12 1\n"] = "a.txt:3: unknown tile 12",
    ["3 2\n2 O 3\n1 1 1\n"] = "a.txt:2: 'O' is not a whole number",
    ["3 2\n0 0 3\n1 1 1\n"] = "a.txt:3: the level ends without a spawn",
    ["3 2\n2 0 0\n1 1 1\n"] = "a.txt:3: the level ends without a finish",
    ["3 2\n2 0 3\n1 2 1\n"] = "a.txt:3: a second spawn; the first is on line 2",
  } do
    test.fails(function() level.parse(text, "a.txt") end, message)
  end
end)
