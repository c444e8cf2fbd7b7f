-- blocks.fnt has A (8 wide), B (7) and a space (4), in lines of 10, and draws B A one closer.
-- bars.otf has a bar one em wide for each of its characters, and kerning in GPOS alone.
local assets, render, test = ghost.assets, ghost.render, ghost.test

local function size(...) return { render.measure_text(...) } end

test.case("a bitmap font measures by its advances and kerning", function()
  local font = assets.font("blocks.fnt")
  test.equal({ font.size, font.line_height, font.baseline }, { 8, 10, 7 })
  test.equal(size("AB", font), { 15, 10, 1 })
  test.equal(size("BA", font), { 14, 10, 1 })
  test.equal(size("A\r\nA A\n", font), { 20, 30, 3 })
  test.equal(size("", font), { 0, 10, 1 })
  test.equal(size("A\tA", font), { 24, 10, 1 })
  test.equal(size("BA", assets.font("blocks.fnt", 24)), { 42, 30, 1 })
  test.equal("w: " .. render.measure_text("A", font), "w: 8")
end)

test.case("an OpenType font kerns by pairs and by classes", function()
  local font = assets.font("bars.otf", 20)
  test.equal(size("AA", font), { 40, 20, 1 })
  test.equal(render.measure_text("AV", font), 36)
  test.equal(render.measure_text("TA", font), 34)
  test.equal(render.measure_text({ "A", { 1, 0, 0 }, "V" }, font), 36)
end)

test.case("the built-in fonts come in any size", function()
  test.equal(size("Ghost"), size("Ghost", assets.font("sans", 16)))
  test.equal(assets.font("mono", 20), assets.font("mono", 20))
  test.equal(render.measure_text("iiWW", assets.font("mono", 20)), 48)
  local large = assets.font("sans", 64)
  assert(render.measure_text("AV", large) < render.measure_text("A", large) * 2)
  test.fails(function() assets.font("sans", 2000) end, "1024")
end)

test.case("lines wrap at spaces, and a long word where it must", function()
  local font = assets.font("blocks.fnt")
  test.equal(size("AA AA AA", font, 36), { 36, 20, 2 })
  test.equal(size("AA AA AA", font, 35), { 16, 30, 3 })
  test.equal(size("AA      AA", font, 20), { 16, 20, 2 })
  test.equal(size("AAAAA", font, 20), { 16, 30, 3 })
  test.equal(size("AAA", font, 1), { 8, 30, 3 })
  test.equal(size("A A\u{A0}A", font, 24), { 20, 20, 2 })
  test.equal(size("A\u{200B}AAA", font, 24), { 24, 20, 2 })
end)

test.case("Japanese wraps anywhere but before a stop or after a bracket", function()
  local font = assets.font("bars.otf", 10)
  test.equal(size("日本語日本", font, 30), { 30, 20, 2 })
  test.equal(size("日本語。", font, 30), { 20, 20, 2 })
  test.equal(size("日本「語", font, 30), { 20, 20, 2 })
end)

test.case("can_render knows each kind of font, and fallbacks", function()
  local blocks, bars = assets.font("blocks.fnt"), assets.font("bars.otf", 10)
  assert(render.can_render("AB A\n\t", blocks) and not render.can_render("ABC", blocks))
  assert(render.can_render("日本", bars) and not render.can_render("日本"))
  assert(render.can_render("é\u{FFFD}") and not render.can_render(("é"):sub(1, 1)))
  local both = assets.style_font { font = blocks, fallbacks = { bars } }
  assert(render.can_render("B日", both) and not render.can_render("C", both))
  test.equal(size("B日", both), { 17, 10, 1 })
end)

test.case("a style keeps what it does not name, and equal styles are one font", function()
  local loose = assets.style_font { font = assets.font("blocks.fnt"), spacing = 2 }
  local tall = assets.style_font { font = loose, line_height = 25 }
  test.equal(size("AA\nA", tall), { 20, 50, 2 })
  test.equal(assets.style_font { font = loose, line_height = 25 }, tall)
  test.fails(function() assets.style_font { outline = 99 } end, "from 0 to 32")
  test.fails(function() assets.style_font { fallbacks = { "sans" } } end, "a list of fonts")
end)

test.case("fonts load from both forms of manifest", function()
  assets.load_manifest("assets.json")
  test.equal(assets.font("blocks"), assets.font("blocks.fnt"))
  test.equal(render.measure_text("A", assets.font("bars", 30)), 30)
  assets.load_manifest("folders.json")
  test.equal(render.measure_text("A", assets.font("folder", 20)), 20)
end)

test.case("a label measures, changes and dies", function()
  local label = render.label { text = { "AA ", { 1, 0, 0 }, "AA" },
    font = assets.font("blocks.fnt") }
  test.equal({ label.text, label.width, label.height, label.lines }, { "AA AA", 36, 10, 1 })
  local before = ghost.debug.checksum()
  render.set_label(label, "A\nB")
  assert(ghost.debug.checksum() ~= before)
  test.equal({ label.width, label.height }, { 8, 20 })
  test.equal(render.label { text = 5, width = 100 }.width, 100)
  render.destroy_label(label)
  render.destroy_label(label)
  assert(not label.alive)
  test.fails(function() render.set_label(label, "A") end, "destroyed")
end)

test.case("wrong text is refused by name", function()
  test.fails(function() render.measure_text(nil) end, "text")
  test.fails(function() render.measure_text { "a", true } end, "item 2")
  test.fails(function() render.measure_text { { 1, 0 }, "a" } end, "no colour")
  test.fails(function() render.measure_text(("a"):rep(2 ^ 20 + 1)) end, "limit of 1048576")
  test.fails(function() render.measure_text("a", nil, 0 / 0) end, "width")
end)

test.case("more characters and fonts than the caches hold still measure", function()
  local all = {}
  for codepoint = 0x20000, 0x31000 do all[#all + 1] = utf8.char(codepoint) end
  local font = assets.font("sans", 10)
  test.equal(render.measure_text(table.concat(all), font), #all * render.measure_text("\xff", font))
  for pixels = 1, 70 do
    test.equal(render.measure_text("A", assets.font("bars.otf", pixels)), pixels)
  end
end)
