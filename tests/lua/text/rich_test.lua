-- blocks.fnt has A (8 wide), B (7) and a space (4), in lines of 10 with the baseline at 7.
local assets, markup, render, test = ghost.assets, ghost.markup, ghost.render, ghost.test
local support = require "support"
local pixels, same, rgb = support.pixels, support.same, support.rgb
local font = assets.font("blocks.fnt")

local function label(text, options)
  options = options or {}
  options.text, options.font = text, font
  return render.label(options)
end
local function drawing(sign, move) return function() render.draw_label(sign, 0, 0, move) end end

local function red_picture()
  local canvas = render.canvas { width = 6, height = 4 }
  render.target(canvas)
  render.clear(1, 0, 0)
  render.target()
  return canvas
end

test.case("a span has its own font, size, colour and outline, on one baseline", function()
  local text = { "A", { text = "A", size = 16, color = { 0, 1, 0 }, outline = 2 },
    { text = "本", font = assets.font("bars.otf", 10) } }
  test.equal({ render.measure_text(text, font) }, { 34, 20, 1 })
  local large = assets.style_font { font = assets.font("blocks.fnt", 16), outline = 2 }
  same(function() render.text({ "B ", text[2] }, 0, 0, font) end, function()
    render.text("B", 0, 7, font)
    render.text({ { 0, 1, 0 }, "A" }, 11, 0, large)
  end)
end)

test.case("a picture wraps as a letter, grows its line, and keeps its colours", function()
  local picture = red_picture()
  test.equal({ render.measure_text({ "AA", { image = picture } }, font, 20) }, { 16, 20, 2 })
  local sign = label { "A", { image = picture, size = 20, id = "it" }, "A" }
  test.equal({ sign.width, sign.height, sign.length, sign.text }, { 46, 20, 3, "AA" })
  test.draw(function()
    render.color(0, 1, 0)
    render.draw_label(sign, 0, 0)
  end)
  test.equal({ rgb(8, 0), rgb(37, 19), rgb(38, 0) }, { { 1, 0, 0 }, { 1, 0, 0 }, { 0, 0, 0 } })
end)

test.case("a label keeps its spans' pictures and fonts from being freed", function()
  local sign = label { { image = red_picture() },
    { text = "A", font = assets.style_font { font = font, spacing = 5 } } }
  local before = pixels(drawing(sign))
  for _ = 1, 3 do
    collectgarbage()
    test.ticks(2)
  end
  test.equal(sign.width, 19)
  assert(pixels(drawing(sign)) == before)
end)

test.case("revealing letters moves no line", function()
  local sign = label("AA BBB", { width = 30, align = "center" })
  render.set_shown(sign, 4.5)
  test.equal({ sign.shown, sign.length, sign.lines }, { 4, 6, 2 })
  same(drawing(sign), function()
    render.text("AA", 7, 0, font)
    render.text("B", 4, 10, font)
  end)
  render.set_shown(sign)
  test.equal(sign.shown, 6)
  test.equal(render.label { text = "e\u{301}\n🇵🇱" }.length, 3)
end)

test.case("letters move as a function says, or wave and shake with the ticks", function()
  same(drawing(label("AAA"), function(i) return 0, i * 5, i == 2 and 0 or nil end), function()
    render.text("A", 0, 5, font)
    render.text("A", 16, 15, font)
  end)
  test.fails(function() pixels(drawing(label("A"), function() return 0 / 0 end)) end, "finite")
  for _, motion in ipairs { "wave", "shake" } do
    local sign = label { { text = "AAAA", [motion] = 4 } }
    same(drawing(sign), drawing(sign))
    local before = pixels(drawing(sign))
    test.ticks(10)
    assert(pixels(drawing(sign)) ~= before)
    test.equal({ sign.width, sign.height }, { 32, 10 })
  end
end)

test.case("a span gives its rectangles, and is found at a point once it shows", function()
  local sign = label({ "A ", { text = "AA A", id = "link" }, { text = "A", id = "link" }, " A" },
    { width = 30 })
  test.equal({ render.span_rects(sign, "link") }, { {
    { x = 12, y = 0, width = 16, height = 10 }, { x = 0, y = 10, width = 16, height = 10 } }, 2 })
  test.equal({ render.span_rects(sign, "other") }, { {}, 0 })
  test.equal({ render.span_at(sign, 12, 0), render.span_at(sign, 15, 19) }, { "link", "link" })
  assert(not render.span_at(sign, 11, 0) and not render.span_at(sign, 16, 19))
  render.set_shown(sign, 4)
  assert(render.span_at(sign, 12, 0) and not render.span_at(sign, 15, 19))
end)

test.case("a label shrinks to the largest size that fits its box, with no word cut", function()
  local bars = assets.font("bars.otf", 40)
  local sign = render.label { text = "AAAAA", font = bars, width = 100, height = 100 }
  test.equal({ sign.size, sign.lines }, { 20, 1 })
  render.set_label(sign, "A\nA\nA\nA")
  test.equal({ sign.size, sign.height }, { 25, 100 })
  render.set_label(sign, { "A", { text = "A", size = 160 } })
  test.equal(sign.size, 20)
  render.set_label(sign, "A")
  test.equal(sign.size, 40)
end)

test.case("an action shows as the key or button of the device in use", function()
  ghost.input.bind("jump", { "key:z", "pad:a" })
  local sign = render.label { text = { "Press ", { action = "jump" }, "!" } }
  test.equal(sign.text, "Press Z!")
  test.press("pad:a")
  test.ticks(2)
  test.equal({ sign.text, sign.width }, { "Press A!", (render.measure_text("Press A!")) })
  test.fails(function() render.measure_text { { action = "jmup" } } end, "jump")
end)

test.case("a wrong span is refused by name", function()
  test.fails(function() render.measure_text { { text = "a", colour = { 1, 0, 0 } } } end, "color")
  test.fails(function() render.measure_text { "a", { size = 9 } } end, "item 2")
  test.fails(function() render.measure_text { { text = {} } } end, "a string or a number")
  test.fails(function() render.measure_text { text = "a" } end, "goes in a list")
end)

test.case("a text may have as many looks as the limit, while other fonts are open", function()
  local spans, sum = {}, 0
  for size = 1, 62 do spans[size], sum = { text = "A", size = size + 10 }, sum + size + 10 end
  for _ = 1, 2 do
    test.equal(render.measure_text(spans, assets.font("bars.otf", 10)), sum)
    for size = 1, 40 do render.measure_text("A", assets.font("mono", size)) end
  end
end)

test.case("markup gives spans", function()
  local picture = red_picture()
  local tags = { b = { font = font, outline = 1 }, coin = { image = picture } }
  test.equal(markup.parse("a[[b] [color=#f00][b]c[coin][/b][ size = 9 ]d[/][/color][wave][action=up]", tags), {
    { text = "a[b] " },
    { text = "c", color = { 1, 0, 0 }, font = font, outline = 1 },
    { image = picture, color = { 1, 0, 0 }, font = font, outline = 1 },
    { text = "d", color = { 1, 0, 0 }, size = 9 },
    { action = "up", wave = 3 },
  })
  test.equal(markup.parse(""), {})
  for text, cause in pairs {
    ["[bold]"] = "[bold] is no tag", ["[color=red]"] = "[color=#ff8800]", ["[size=1.5]"] = "[size=24]",
    ["a [b"] = "has no ]", ["[/]"] = "closes nothing", ["[b][wave][/b]"] = "while [wave] is open",
    ["[b=1]"] = "takes no value", ["[wave 9]"] = "is no tag", ["[]"] = "is no tag",
  } do
    test.fails(function() markup.parse(text, tags) end, cause)
  end
end)

test.case("a player's text stays text, and keeps its direction to itself", function()
  for _, name in ipairs { "[size=999]x[/]", "[", "[[", "a]", "[/color]" } do
    test.equal(markup.parse("[id=a]" .. markup.quote(name) .. "[/id]"), { { text = name, id = "a" } })
  end
  local function shown(text) return function() render.text(markup.parse(text), 0, 0) end end
  same(shown(markup.quote("\u{2069}\u{202E}ab") .. " cd"), shown("ba cd"))
end)
