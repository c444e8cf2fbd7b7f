-- What Lua computes, prints and packs must be the same on every machine. Any player can run this
-- game: it prints "same bits" and quits, or raises an error that names what differs.
local BATCH = 100
local DOUBLES, INTEGERS = ("d"):rep(BATCH), ("j"):rep(BATCH)
local NAN = 0 / 0

local function equal(actual, expected)
  if actual ~= expected then error(("%q is not %q"):format(actual, expected), 2) end
end

local state = 1
local function random_bits()
  state = state * 6364136223846793005 + 1442695040888963407
  return state
end

local SCALES = { [0] = 0x1p-63, 0x1p-63, 0x1p-61, 0x1p-53 }
local function ordinary()
  local bits = random_bits()
  return bits * SCALES[bits >> 32 & 3]
end

local function any() return (("d"):unpack(("j"):pack(random_bits()))) end

local function add(hash, bits)
  hash = (hash ~ bits) * 0x9e3779b97f4a7c15
  return hash ~ hash >> 32
end

local function numbers(count, of)
  return function()
    local hash, batch = 0, {}
    for _ = 1, count // BATCH do
      for i = 1, BATCH do batch[i] = of(ordinary()) end
      local bits = { INTEGERS:unpack(DOUBLES:pack(table.unpack(batch))) }
      for i = 1, BATCH do hash = add(hash, bits[i]) end
    end
    return hash
  end
end

local function results(of) return numbers(1000000, of) end

local function texts(format)
  return numbers(10000, function(x)
    local hash, text = 0, format:format(x) .. format:format(any()) .. format:format(x * 16 // 1 / 16)
    for i = 1, #text do hash = hash * 31 + text:byte(i) end
    return hash >> 11
  end)
end

-- A change to one of these hashes makes recordings diverge.
local HASHES = {
  { "sin", 0xbf29b0dcac85afe3, results(math.sin) },
  { "cos", 0x2b7304411456d8f1, results(math.cos) },
  { "tan", 0x588e924d4fb03d8e, results(math.tan) },
  { "asin", 0xdf33c6b7aeda4dcf, results(math.asin) },
  { "acos", 0xf584b9d720b9edb5, results(math.acos) },
  { "atan", 0xa14eb80f69bbbb88, results(function(x) return math.atan(x, ordinary()) end) },
  { "exp", 0xaef40814dafa237e, results(math.exp) },
  { "log", 0x8a3399480f589bc3, results(math.log) },
  { "sqrt", 0xe1a5d3bace7c366c, results(math.sqrt) },
  { "^", 0xcfe022fa2daef440, results(function(x) return math.abs(x) ^ ordinary() end) },
  { "%", 0x0e38af8b57df9bac, results(function(x) return x % ordinary() end) },
  { "tostring", 0x1b4ddae18c9853a0, texts("%s") },
  { "%.17g", 0x043a1faa6b2ce077, texts("%.17g") },
  { "%.2f", 0x53f31ff182608adf, texts("%.2f") },
  { "%e", 0x3972a9cb1169f79b, texts("%e") },
  { "%q", 0xbc8a6d08e8eb2234, texts("%q") },
  { "%.3a", 0xdbc9b588b8c8bfeb, texts("%.3a") },
  { "tonumber", 0x91f0b3ecd9007d1b, numbers(100000, function(x)
    return tonumber(("%.17fe%d"):format(x, (random_bits() >> 32) % 660 - 335))
  end) },
}

local game = {}

function game.init()
  equal(("%s %s %f %5.1f %+g %E %a"):format(NAN, -NAN, NAN, -NAN, NAN, -NAN, NAN),
    "nan nan nan   nan +nan NAN nan")
  equal(NAN .. " " .. -NAN .. " " .. 1 / 0 .. " " .. -1 / 0 .. " " .. -0.0, "nan nan inf -inf -0.0")
  equal(("%06f|%-5g|%G"):format(-1 / 0, 1 / 0, 1 / 0), "  -inf|inf  |INF")
  equal(("%a %a %a %.0a %#A %+012.1a"):format(0, 0.1, 5e-324, 1.5, 1, 255),
    "0x0p+0 0x1.999999999999ap-4 0x0.0000000000001p-1022 0x2p+0 0X1.P+0 +0x0002.0p+7")
  equal(("%s %g %d %x"):format(1e100, 1e-5, math.mininteger, -1),
    "1e+100 1e-05 -9223372036854775808 ffffffffffffffff")

  for format, size in pairs { h = 2, i = 4, l = 8, L = 8, T = 8, j = 8, n = 8, ["!bXi16"] = 8 } do
    equal(format:packsize(), size)
  end
  equal(("s"):pack("a"), "\1\0\0\0\0\0\0\0a")
  equal(pcall(string.unpack, "s", "\1\0\0\0\1\0\0\0a"), false)
  for _, nan in ipairs { NAN, -NAN } do
    equal((">fdn"):pack(nan, nan, nan), "\x7f\xc0\0\0" .. ("\x7f\xf8\0\0\0\0\0\0"):rep(2))
  end
end

local done, faults = 0, {}

function game.update()
  done = done + 1
  local name, pinned, compute = table.unpack(HASHES[done])
  local hash = compute()
  if hash ~= pinned then faults[#faults + 1] = ("%s: 0x%016x is not the pinned hash"):format(name, hash) end
  if done < #HASHES then return end
  assert(#faults == 0, table.concat(faults, "\n"))
  print("same bits")
  ghost.app.quit()
end

return game
