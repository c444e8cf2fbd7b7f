local assets, render, test = ghost.assets, ghost.render, ghost.test
local support = require "support"
local pixels, same, rgb = support.pixels, support.same, support.rgb

local function specimen()
  render.clear(0.2, 0.25, 0.35)
  render.text("AVATAR, déjà vu, Ωμέγα \xff", 6, 4)
  local outlined = assets.style_font { font = assets.font("sans", 26), outline = 2 }
  render.text({ "white ", { 1, 0.3, 0.3 }, "red ", { 0.4, 1, 0.4 }, 42 }, 6, 26, outlined)
  local blocks = assets.font("blocks.fnt", 16)
  render.text("AB", 210, 32, assets.style_font {
    font = blocks, smooth = false, outline = 2, outline_color = { 1, 0.5, 0 } })
  render.text("AB日本", 250, 32,
    assets.style_font { font = blocks, fallbacks = { assets.font("bars.otf") } })
  for i, align in ipairs { "left", "center", "right", "justify" } do
    render.rect_outline(i * 78 - 73, 66, 74, 68)
    render.text("A well-known fox jumps over a lazy dog.", i * 78 - 71, 68,
      assets.font("sans", 11), 70, align)
  end
  render.text("hard pixels", 6, 144,
    assets.style_font { font = assets.font("mono", 14), smooth = false })
  render.translate(130, 140)
  render.rotate(0.1)
  render.scale(2.3)
  render.text("turned", 0, 0)
end

test.case("each feature draws as its picture shows, also after a lost device", function()
  test.draw(specimen)
  test.screenshot("references/specimen.png", { tolerance = 0.1, outliers = 0.002 })
  ghost.debug.lose_device()
  test.draw(specimen)
  test.screenshot("references/specimen.png", { tolerance = 0.1, outliers = 0.002 })
end)

test.case("half a character draws U+FFFD, and the text goes on", function()
  for _, font in ipairs { assets.font("sans"), assets.font("blocks.fnt") } do
    same(function() render.text(("é"):sub(1, 1) .. "A", 0, 0, font) end,
      function() render.text("\u{FFFD}A", 0, 0, font) end)
    pixels(function() render.text(("é"):sub(1, 1), 0, 0, font) end)
  end
end)

test.case("lines align in their width, or on x", function()
  local font = assets.font("blocks.fnt")
  local function at(x) return function() render.text("AA", x, 0, font) end end
  same(at(42), function() render.text("AA", 10, 0, font, 80, "center") end)
  same(at(74), function() render.text("AA", 10, 0, font, 80, "right") end)
  same(at(42), function() render.text("AA", 50, 0, font, nil, "center") end)
  same(at(34), function() render.text("AA", 50, 0, font, nil, "right") end)
  same(function() render.text("A A A AAAA", 0, 0, font, 48, "justify") end, function()
    for x = 0, 40, 20 do render.text("A", x, 0, font) end
    render.text("AAAA", 0, 10, font)
  end)
end)

test.case("the pen tints spans, and outlines lie under every letter", function()
  test.draw(function()
    local font = assets.style_font { font = assets.font("blocks.fnt"), outline = 3,
      outline_color = { 0, 1, 0 } }
    render.color(1, 1, 0)
    render.text({ "A", { 1, 0, 1 }, "A" }, 10, 10, font)
  end)
  test.equal({ rgb(15, 12), rgb(16, 12), rgb(18, 12), rgb(28, 12) },
    { { 1, 1, 0 }, { 0, 1, 0 }, { 1, 0, 0 }, { 0, 0, 0 } })
end)

test.case("text lands on whole pixels", function()
  same(function() render.text("Crisp", 3, 2) end, function()
    render.translate(0.7, 0.2)
    render.text("Crisp", 2.6, 1.9)
  end)
end)

test.case("magnified text is drawn anew, not stretched", function()
  test.draw(function()
    render.scale(8)
    render.text("本", 0, 0, assets.font("bars.otf", 10))
  end)
  test.equal({ rgb(7, 50), rgb(8, 50) }, { { 0, 0, 0 }, { 1, 1, 1 } })
end)

test.case("a label draws as text does", function()
  local text = { "one ", { 1, 0, 0 }, "two\nthree" }
  local label = render.label { text = text, align = "right" }
  same(function() render.draw_label(label, 5, 3) end,
    function() render.text(text, 5 + label.width, 3, nil, nil, "right") end)
end)

test.case("text is right while the atlas overflows", function()
  local before = pixels(function() render.text("Ghost", 0, 0) end)
  assert(before == pixels(function()
    render.text("Gh", 0, 0)
    for size = 500, 506 do
      render.text("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789@%&#ÅÄÖÜÑØÆŒÐÞabcdefghijklmnopqrstuvwxyz",
        0, 100, assets.font("sans", size))
    end
    render.text("ost", render.measure_text("Gh"), 0)
  end))
end)

test.case("changing text makes no garbage, and one draw call", function()
  local lines, spans = {}, { "a", { 1, 0, 0 }, "b" }
  for i = 1, 200 do lines[i] = "unit " .. i end
  local grown
  test.draw(function()
    local before = collectgarbage("count")
    for i = 1, #lines do render.text(lines[i], 0, i) end
    render.text(spans, 0, 0)
    grown = collectgarbage("count") - before
  end)
  test.equal({ grown, (ghost.debug.render_stats()) }, { 0, 1 })
end)
