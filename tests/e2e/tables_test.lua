-- Spreadsheets and translations, as people save them.
local e2e = require "e2e"

local function run(files, code)
  files["main.lua"] = code .. " return {}"
  return e2e.run { "run", e2e.folder(files), "--headless", "--ticks", 1 }
end

local function rows(text)
  local result = run({ ["t.csv"] = text }, "print(ghost.json.encode(ghost.assets.csv('t.csv')))")
  return result.out .. result.err
end

e2e.case("every way of saving a table gives the same rows", function()
  local clean = rows 'a,b\n1,"x,y;z"\n2,"p\nq"\n3,\n'
  e2e.equal(clean, '[{"a":"1","b":"x,y;z"},{"a":"2","b":"p\\nq"},{"a":"3","b":""}]\n')
  for _, text in ipairs {
    '\u{FEFF}a;b\r\n1;"x,y;z"\r\n2;"p\r\nq"\r\n3;\r\n',
    'a\tb\n1\tx,y;z\n2\t"p\nq"\n3',
    "\xFF\xFE" .. ('a\tb\r\n1\tx,y;z\r\n2\t"p\nq"\r\n3\t\r\n'):gsub(".", "%0\0"),
    'sep=|\na|b\n1|x,y;z\n2|"p\nq"\n3|\n',
    '\n,,,\n,"a","b",\r,1,"x,y;z",\r,,,\r\r,2,"p\rq",\r,3,,\r,,,\r',
    'a , b\n1 , "x,y;z"\n2 , "p\nq" \n3 ,\n',
  } do
    e2e.equal(rows(text), clean)
  end
  e2e.equal(rows 'cost, gold;name\n1,5;a\n2;b\n', '[{"cost, gold":"1,5","name":"a"},{"cost, gold":"2","name":"b"}]\n')
  e2e.equal(rows 'line\nWell, well\n5" disk\nScore: \n',
    '[{"line":"Well, well"},{"line":"5\\" disk"},{"line":"Score: "}]\n')
end)

e2e.case("a table that is unclear is refused, with the cause", function()
  for text, cause in pairs {
    ["a,b;c\n1,2;3\n"] = "more than one kind of separator",
    ["Monsters\n\na;b\n1;2\n"] = "If it is a title",
    ["Monsters,\na,b\n"] = "t.csv:2: 'b' is in column 2, which has no name on line 1",
    ['a,b\n1,"x\ny"\n2,3,4\n'] = "t.csv:4: '4' is in column 3",
    [""] = "t.csv: the file is empty",
    ["a,a\n1,2\n"] = "two columns are called 'a'",
    ['a,b\n1,"x\n2,y\n'] = "t.csv:2: a quote is never closed",
    ['a,b\n1,"x"y\n'] = "t.csv:2: text follows a closing quote",
    ["a,b\n1,caf\xE9\n"] = "save it as UTF-8",
    [("a,"):rep(2000)] = "more than 1024 columns",
  } do
    e2e.contains(rows(text), cause)
  end
end)

e2e.case("a faulty translation names its file and line", function()
  for _, case in ipairs {
    { "a.csv", "key,English\nx,y\n", "'English' is not a language tag" },
    { "a.csv", "key,en\nx,y\nx,z\n", "locale/a.csv:3: the key 'x' is also on line 2" },
    { "game.po", 'msgid "a"\nmsgstr "b"\n', "locale/game.po:1: the language is unknown" },
    { "de.po", 'msgid "a"\nmsgstr "say "b""\n', "locale/de.po:2: text stands outside straight quotes" },
    { "de.po", 'msgid "a"\n\nmsgid "b"\nmsgstr ""\n', "locale/de.po:3: an entry needs a msgid and then a msgstr" },
    { "de.po", 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=n ! 1;"\n', "not a formula" },
  } do
    e2e.contains(run({ ["locale/" .. case[1]] = case[2] }, "ghost.locale.text('a')").err, case[3])
  end
end)

e2e.case("ghost check names missing keys, mismatched arguments and characters that no font has", function()
  local result = e2e.run { "check", e2e.folder {
    ["locale/a.csv"] = "key,en,de,de-AT,zh\nhi,Hi {name},Hallo {nome},,你 {name}\n\z
      n.one,{count} cat,eine Katze,,\nn.other,{count} cats,{count} Katzen,,{count}\nbye,Bye {{x},,Baba,-\n",
    ["main.lua"] = "local T = ghost.locale.text\nT('hi', { name = 1 }) T('n', { count = 1 })\nT('hi')\nT('byee')",
  } }
  e2e.equal(result.status, 0)
  e2e.equal(result.out, [[
locale/a.csv:2: warning: de has {nome} in 'hi', and the original has not
locale/a.csv:2: warning: de lacks {name} in 'hi'
locale/a.csv:2: warning: no font of the game has '你' (U+4F60)
locale/a.csv:5: warning: de has no text for 'bye'
main.lua:3: warning: the text for 'hi' needs the argument 'name'
main.lua:4: warning: no language has a text for 'byee'; did you mean 'bye'?
]])
  result = e2e.run { "check", e2e.folder { ["locale/de.po"] = "msgid", ["main.lua"] = "ghost.locale.text('a')" } }
  e2e.equal(result.status, 1)
  e2e.contains(result.out, "locale/de.po:1: an entry needs")
end)

e2e.case("the player's language is used, reloads live, and is in the recording", function()
  local game = e2e.folder {
    ["locale/a.csv"] = "key,en,de\nhi,Hi,Hallo\n",
    ["main.lua"] = [[
      local shown
      return { update = function()
        local text = ghost.locale.text("hi")
        if text ~= shown then print(ghost.app.locales[1], text) shown = text end
        if text == "Servus" then ghost.app.quit() end
      end }]],
  }
  local recording = e2e.path("run.rec")
  local playing = e2e.display():start { "run", game, "--record", recording, env = { LANG = "de_AT.UTF-8" } }
  playing:expect("de-AT\tHallo")
  e2e.write(game .. "/locale/a.csv", "key,en,de\nhi,Hi,Servus\n")
  e2e.equal(playing:wait().out, "de-AT\tHallo\nde-AT\tServus\n")
  e2e.write(game .. "/locale/a.csv", "key,en,de\nhi,Hi,Hallo\n")
  e2e.contains(e2e.ok { "replay", recording, game, "--headless", env = { LANG = "fr_FR" } }.out, "de-AT\tServus\n")
end)

e2e.finish()
