local locale, test = ghost.locale, ghost.test
local text = locale.text

test.case("the languages are those of the locale folder, and a headless run starts in the fallback", function()
  test.equal(locale.languages(), { "ar", "en", "pl", "pt-BR", "ru", "zh-Hans", "zh-Hant" })
  test.equal({ ghost.app.locales, locale.language, locale.direction }, { {}, "en", "ltr" })
  test.equal({ locale.name("pl"), locale.name("ru") }, { "Polski", "ru" })
  test.fails(function() locale.language = "pl" end, "language")
end)

test.case("arguments are named, and a player's text stays text", function()
  test.equal(text("hello", { name = "{name} %1 {{" }), "Hello, {name} %1 {{!")
  test.equal(text("hello"), "Hello, {name}!")
  test.equal(text("braces", { name = 2.0 }), "{name} is 2")
  test.equal(text("no such key"), "no such key")
  test.equal({ locale.has("apples"), locale.has("pears") }, { true, false })
end)

test.case("the closest language is chosen, and the fallback fills its gaps", function()
  for wanted, chosen in pairs { pt = "pt-BR", ["pt_PT"] = "pt-BR", ["PL-pl"] = "pl", fi = "en",
    ["zh-TW"] = "zh-Hant", ["zh-CN"] = "zh-Hans" } do
    locale.set_language(wanted)
    test.equal(locale.language, chosen)
  end
  locale.set_language("ar")
  test.equal({ locale.direction, text("hello", { name = "A" }) }, { "rtl", "Hello, A!" })
  locale.set_fallback("pl")
  test.equal(text("hello", { name = "A" }), "Cześć A!")
  test.fails(function() locale.set_language("English") end, "not a language tag")
end)

test.case("a switch sends an event, and is refused in draw", function()
  local heard
  ghost.events.on("language_changed", function() heard = locale.language end)
  locale.set_language("pl")
  test.ticks(1)
  test.equal(heard, "pl")
  test.fails(function() test.draw(function() locale.set_language("ar") end) end, "draw may not")
  test.equal(locale.language, "pl")
end)

local function counted(key, ...)
  local texts = {}
  for i, count in ipairs { ... } do texts[i] = text(key, { count = count }) end
  return table.concat(texts, ", ")
end

test.case("a count picks the plural form of the language that has the text", function()
  test.equal(counted("apples", 0, 1, 2, 1.5), "No apples, 1 apple, 2 apples, 1.5 apples")
  locale.set_language("pl")
  test.equal(counted("apples", 0, 1, 22, 12, 0.5), "0 jabłek, 1 jabłko, 22 jabłka, 12 jabłek, 0.5 jabłka")
  locale.set_language("ar")
  test.equal(counted("apples", 2, 100), "تفاحتان, 100 تفاحة")
  locale.set_language("ru")
  test.equal(counted("apples", 21), "21 apples")
end)

test.case("plural forms follow CLDR", function()
  for language, forms in pairs {
    ja = { [1] = "other" },
    ["fr-CA"] = { [0] = "one", [1.5] = "one", [2] = "other", [2000000] = "many" },
    ["pt-BR"] = { [0] = "one" },
    ["pt-PT"] = { [0] = "other" },
    uk = { [21] = "one", [11] = "many", [104] = "few", [1.5] = "other", [-1] = "one" },
    cs = { [3] = "few", [22] = "other", [0.5] = "many" },
    ar = { [0] = "zero", [103] = "few", [11] = "many", [102] = "other" },
    he = { [2] = "two", [20] = "other" },
    lv = { [10] = "zero", [0.1] = "one", [22] = "other" },
  } do
    for count, form in pairs(forms) do test.equal(language .. ghost.plural.form(language, count), language .. form) end
  end
end)

test.case("a PO file gives contexts and its own plural forms, and leaves out what is unsure", function()
  test.equal(counted("{count} coin", 1, 21), "1 coin, 21 coins")
  test.equal(text("door|Open"), "Open")
  locale.set_language("ru")
  test.equal(counted("{count} coin", 21, 3, 11, 1.5), "21 монета, 3 монеты, 11 монет, 1.5 монеты")
  test.equal({ text("door|Open"), text("Open") }, { "Открыта", 'Открыть\n"всё"' })
  test.equal({ text("Quit"), text("Old"), text("Play"), text("Untranslated") },
    { "Quit", "Old", "Играть", "Untranslated" })
end)

test.case("a mod adds a language and replaces a text", function()
  test.equal(text("hello", { name = "A" }), "Hello, A!")
  ghost.pak.mount("mod")
  test.equal(text("hello"), "Howdy")
  locale.set_language("de")
  test.equal(text("hello"), "Hallo")
end)

test.case("a spreadsheet's rows are tables of strings", function()
  test.equal(ghost.assets.csv("data/monsters.csv"), {
    { name = "Bat", hp = "3", says = "Eek, eek" },
    { name = "Ogre", hp = "40", says = 'He said "no";\nthen left' },
    { name = "Slime", hp = "", says = "Ünï" },
  })
end)
