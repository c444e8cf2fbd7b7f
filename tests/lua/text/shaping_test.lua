-- The fonts' glyphs are bars, measured here in tenths of an em. rules.ttf has f (3), i (2), their
-- ligature (4), 1 (3, or 6 with tnum), a colon (2, or 7 between ones), б (5, or 9 in Serbian), and a
-- ring o (8) that kerns with i. kinds.ttc holds a variable font, a symbol font, and emoji that are
-- red and blue: as COLR layers, as CBDT pictures and as COLR version 1.
local assets, render, test = ghost.assets, ghost.render, ghost.test
local support = require "support"
local same, rgb = support.same, support.rgb

local function width(...) return (render.measure_text(...)) end
local function drawing(text, ...)
  local rest = table.pack(...)
  return function() render.text(text, 0, 0, table.unpack(rest, 1, rest.n)) end
end
local function kind(face, size, weight)
  return assets.font("kinds.ttc", size, { face = face, weight = weight })
end

-- The ids of a list's spans, from left to right.
local function order(words)
  local spans, lefts, sorted = {}, {}, { table.unpack(words) }
  for i, word in ipairs(words) do spans[i] = { text = word, id = word } end
  local label = render.label { text = spans }
  for _, word in ipairs(words) do lefts[word] = render.span_rects(label, word)[1].x end
  table.sort(sorted, function(a, b) return lefts[a] < lefts[b] end)
  return sorted
end

test.case("a font's rules apply: ligatures, context, kerning, features and language", function()
  for _, file in ipairs { "rules.ttf", "rules.woff" } do
    local font = assets.font(file, 10)
    local function styled(options)
      options.font = font
      return assets.style_font(options)
    end
    test.equal({ width("fi", font), width("if", font), width("f\u{200C}i", font) }, { 4, 5, 5 })
    test.equal({ width("1:1", font), width("1:i", font) }, { 13, 7 })
    test.equal({ width("oi", font), width("oi fi", font) }, { 9, 18 })
    test.equal(width("fi11", styled { features = "tnum, -liga" }), 17)
    test.equal(width("fi", styled { spacing = 1 }), 7)
    test.equal({ width("б", font), width("б", styled { language = "sr" }) }, { 5, 9 })
    test.equal({ render.measure_text("fifi", font, 3) }, { 3, 40, 4 })
  end
  test.fails(function() assets.style_font { features = "tabular numbers" } end, "four letters")
  test.fails(function() assets.style_font { features = ("tnum "):rep(20) } end, "limit of 63")
end)

test.case("text measures the same by the quick way and by the general one", function()
  local text = "AVATAR To. ŁÓDŹ, déjà office"
  for _, font in ipairs { assets.font("sans", 13), assets.font("mono", 11) } do
    test.equal(width(text .. "\n", font), width(text, font))
    same(drawing(text .. "\n", font), drawing(text, font))
  end
end)

test.case("Arabic joins, also across spans, and a joiner or non-joiner has its say", function()
  same(drawing("سلم"), drawing("\u{FEB3}\u{FEE0}\u{FEE2}"))
  same(drawing("س\u{200C}ل\u{200D}"), drawing("\u{FEB1}\u{FEDF}"))
  same(drawing { "س", { text = "ل", id = "a", outline = 0 }, "م" }, drawing("سلم"))
end)

test.case("each paragraph has its own direction, and brackets are mirrored", function()
  test.equal(order { "one ", "אב", "גד", " two" }, { "one ", "גד", "אב", " two" })
  test.equal(order { "אב ", "1", "2", " גד" }, { " גד", "1", "2", "אב " })
  same(drawing("\u{202E}(ab]"), drawing("[ba)"))
  same(drawing("אב", nil, 100), drawing("אב", nil, 100, "right"))
  same(drawing("אב", nil, 100, "end"), drawing("אב", nil, 100, "left"))
  same(drawing("אב גד\n12", nil, 100), drawing("אב גד\n12", nil, 100, "right"))
  same(drawing("אב גד", nil, width("אב") + 4), drawing("אב\nגד", nil, width("אב") + 4))
end)

test.case("invisible characters are invisible, in any font", function()
  local hidden = "\u{2068}\u{200F}\u{2069}\u{AD}\u{FEFF}\u{2060}\u{3164}\u{E0041}\u{FE0F}\1\127"
  for _, font in ipairs { assets.font("sans"), assets.font("blocks.fnt") } do
    same(drawing("B" .. hidden .. "B", font), drawing("BB", font))
    assert(render.can_render(hidden, font))
  end
end)

test.case("an accent that follows its letter is drawn as the ready-made one", function()
  same(drawing("E\u{301}te\u{323}\u{302}"), drawing("Étệ"))
  local font = assets.font("accents.fnt")
  same(drawing("e\u{301}e", font), drawing("ée", font))
  test.equal(width("e\u{301}", font), 7)
  assert(render.can_render("e\u{301}", font) and not render.can_render("e\u{300}", font))
end)

test.case("fallback takes a whole cluster from one font", function()
  local font = assets.style_font { font = assets.font("rules.ttf", 30),
    fallbacks = { assets.font("sans", 30) } }
  test.equal(width("o\u{308}", font), width("ö", assets.font("sans", 30)))
  test.equal(width("o\u{301}", font), 24)
end)

test.case("lines break by Unicode's rules, and a soft hyphen shows only there", function()
  same(drawing("Life -250", nil, width("Life -") + 4), drawing("Life\n-250"))
  same(drawing("Le\u{AD}ben", nil, width("Leb") + 4), drawing("Le-\nben"))
  same(drawing("a Le\u{AD}ben", nil, width("a Le") + 1), drawing("a\nLe-\nben"))
  same(drawing("Le\u{AD}ben", nil, 100), drawing("Leben"))
  test.equal(select(3, render.measure_text("e\u{301}\u{302}🇵🇱", nil, 1)), 2)
end)

test.case("any face of a collection loads, as do a weight and a symbol font", function()
  test.equal({ width("A", kind(1, 10)), width("A", kind(1, 10, 600)), width("A", kind(1, 10, 900)) },
    { 4, 6, 8 })
  test.draw(drawing("A", kind(1, 10, 800)))
  test.equal({ rgb(7, 4), rgb(8, 4) }, { { 1, 1, 1 }, { 0, 0, 0 } })
  test.equal(width("A\u{F041}", kind(2, 10)), 14)
  test.fails(function() kind(6, 10) end, "kinds.ttc: there is no face 6: the file has 5")
  test.fails(function() kind(2, 10, 700) end, "only a variable font")
  test.fails(function() kind(5, 10) end, "COLR version 1")
  test.fails(function() assets.font("sans", 10, { weight = 700 }) end, "built-in")
end)

test.case("emoji keep their colours, and come from a colour font before any other", function()
  for face = 3, 4 do
    local font = assets.style_font { font = assets.font("sans", 20), fallbacks = { kind(face, 20) },
      outline = 2, outline_color = { 0, 1, 0 } }
    test.draw(function()
      render.color(0, 1, 0)
      render.text({ { 0, 0, 0 }, "😀" }, 10, 0, font)
    end)
    test.equal({ rgb(8, 10), rgb(15, 10), rgb(25, 10), rgb(34, 10) },
      { { 0, 1, 0 }, { 1, 0, 0 }, { 0, 0, 1 }, { 0, 0, 0 } })
  end
  local font = assets.style_font { fallbacks = { kind(3, 100) } }
  test.equal({ width("❤\u{FE0F}", font), width("❤\u{200D}❤", font) }, { 100, 150 })
  test.equal(width("❤😀\u{FE0E}", font), width("❤😀"))
end)

test.case("an outline fills a counter that is narrower than itself", function()
  for outline = 6, 30, 4 do
    local font = assets.style_font { font = assets.font("rules.ttf", 50), outline = outline,
      outline_color = { 1, 0, 0 } }
    test.draw(drawing("o", font))
    for x = 16, 23 do test.equal(rgb(x, 20), { 1, 0, 0 }) end
  end
end)

test.case("case and normal forms go by Unicode", function()
  local unicode = ghost.unicode
  test.equal(unicode.upper("straße ёж \xff"), "STRASSE ЁЖ \xff")
  test.equal(unicode.lower("ΣΟΦΟΣ É"), "σοφος é")
  test.equal(unicode.compose("e\u{301}"), "é")
  test.equal(unicode.fold("CAFE\u{301}"), unicode.fold("Café"))
  test.equal({ unicode.letters("e\u{301}🇵🇱🇯🇵\r\n👩\u{200D}🚀") },
    { { "e\u{301}", "🇵🇱", "🇯🇵", "\r\n", "👩\u{200D}🚀" }, 5 })
end)

test.case("a line is set alike whether it is one span or two", function()
  local font = assets.font("rules.ttf", 10)
  for _, text in ipairs { "fi", " oi fi  oi ", "1:1 oi if", "fi fi ifi o", "oi fx fi" } do
    for _, limit in ipairs { 0, 14 } do
      local spans, most = { text, "" }, limit > 0 and limit or nil
      test.equal({ render.measure_text(text, font, most) }, { render.measure_text(spans, font, most) })
      same(drawing(text, font, most or 40, "right"), drawing(spans, font, most or 40, "right"))
      same(drawing(text, font, most), drawing(spans, font, most))
    end
  end
end)

test.case("a paragraph is set alike whether it is one span or two", function()
  local fonts = {
    { assets.font("rules.ttf", 10), { "fi", "oi", "io", "1:1", "ifi", "o", "" } },
    { assets.font("sans", 9),
      { "AVATAR", "To", "half-flooded", "a/b", "(", "x)", "!", "-250", "né", "a\u{A0}b", "", "?" } },
  }
  for round = 1, 600 do
    local font, words = table.unpack(fonts[round % 2 + 1])
    local parts = {}
    for i = 1, math.random(12) do parts[i] = words[math.random(#words)] .. (math.random(6) == 1 and "\n" or " ") end
    local text = table.concat(parts):sub(1, math.random(-2, -1))
    local limit = round % 7 > 0 and math.random(15, 90) or nil
    local align = ({ "start", "center", "right", "justify", "end" })[round % 5 + 1]
    test.equal({ text, render.measure_text(text, font, limit) },
      { text, render.measure_text({ text, "" }, font, limit) })
    test.equal(render.label { text = text, font = font, width = limit }.length, #ghost.unicode.letters(text))
    local function picture(spans)
      return function()
        render.rect(0, 0, 1, 1) -- The text may be blank.
        render.text(spans, 100, 0, font, limit, align)
      end
    end
    same(picture(text), picture { text, "" })
  end
end)

test.case("thousands of texts that come round again keep their own sizes", function()
  for _ = 1, 4 do
    for i = 1, 3000 do
      local lines = i % 100 == 0 and 1000 + i or i % 9 + 1
      test.equal(select(3, render.measure_text(("x\n"):rep(lines - 1) .. i)), lines)
    end
  end
end)
