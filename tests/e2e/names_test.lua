-- Names and text as other systems and their tools store them.
local e2e = require "e2e"

local COMPOSED, APART = "d\u{E9}cor/ch\u{E2}teau.txt", "de\u{301}cor/cha\u{302}teau.txt"

local function run(path) return e2e.run { "run", path, "--headless", "--ticks", 1 } end

local function reader(...)
  local lines = {}
  for i, name in ipairs { ... } do
    lines[i] = ("print(select(2, pcall(ghost.pak.read, %q)))"):format(name)
  end
  return table.concat(lines, "\n") .. "\nreturn {}"
end

local function packed(folder, command)
  local archive = e2e.path() .. "." .. command:match("^%w+")
  e2e.shell("LC_ALL=C.UTF-8 " .. command:format(e2e.quote(archive)) .. " >/dev/null", folder)
  return archive
end

e2e.case("accents match whether or not a Mac has parted them from their letters", function()
  local mixed = "d\u{E9}cor/e\u{301}.txt"
  for _, stored in ipairs { COMPOSED, APART } do
    local folder = e2e.folder {
      [stored] = "keep", [stored:match(".*/") .. "e\u{301}.txt"] = "e",
      ["main.lua"] = 'print(ghost.pak.files()[1], ghost.pak.list("d\u{E9}cor")[2]) '
        .. reader(COMPOSED, APART, mixed),
    }
    local pak = e2e.path() .. ".pak"
    e2e.ok { "pak", "create", pak, folder }
    for _, game in ipairs { folder, pak, packed(folder, "zip -r %s ."), packed(folder, "tar cf %s .") } do
      e2e.equal(run(game).out, COMPOSED .. "\t\u{E9}.txt\nkeep\nkeep\ne\n")
    end
  end
end)

e2e.case("an archive's names may start with a slash, but may not leave it", function()
  local folder = e2e.folder { ["main.lua"] = reader("art/a.txt"), ["art/a.txt"] = "a" }
  local function tar(start)
    return packed(folder, "tar cPf %s --transform 's,^," .. start .. ",' main.lua art/a.txt")
  end
  e2e.equal(run(tar "/").out, "a\n")
  e2e.equal(run(tar "C:/").out, "a\n")
  e2e.contains(run(tar "/../").err, "leads outside the archive")
end)

e2e.case("links in an archive lead to its files and folders, and nowhere else", function()
  local folder = e2e.folder {
    ["art/a.txt"] = "a",
    ["main.lua"] = reader("b.txt", "c.txt", "skin/a.txt", "skin/d.txt", "out.txt", "art/up/b.txt", "x"),
  }
  e2e.shell("ln -s art/a.txt b.txt && ln -s b.txt c.txt && ln -s art skin && ln -s ../c.txt art/d.txt"
    .. " && ln -s ../elsewhere out.txt && ln -s .. art/up && ln -s y x && ln -s x y", folder)
  local commands = { "zip -ry %s .", "tar cf %s .", "7z a %s main.lua b.txt c.txt skin art out.txt x y" }
  for _, command in ipairs(commands) do
    local out = run(packed(folder, command)).out
    e2e.equal(out:sub(1, 8), "a\na\na\na\n")
    e2e.contains(out, "out.txt: no such file; it is a symbolic link to '../elsewhere'")
    e2e.contains(out, "art/up/b.txt: no such file; it is a symbolic link to '..'")
    e2e.contains(out, "x: no such file; it is a symbolic link to 'y'")
  end
end)

e2e.case("a name in an unknown code page is blamed for the file that is not found", function()
  local folder = e2e.folder { ["\xE7\xE0\xEC\xEE\xEA.txt"] = "", ["main.lua"] = reader("замок.txt", "a.txt") }
  for _, game in ipairs { folder, packed(folder, "zip -r %s ."), packed(folder, "tar cf %s .") } do
    local foreign, plain = run(game).out:match("(.-)\n(.*)")
    e2e.contains(foreign, "unknown code page")
    e2e.lacks(plain, "code page")
  end
end)

e2e.case("a script in a code page runs, and the run and the check name the character", function()
  local game = e2e.folder { ["main.lua"] = '\nprint(#"ch\xE2teau") return {}' }
  local played, checked = run(game), e2e.ok { "check", game }
  e2e.equal(played.out, "7\n")
  e2e.contains(played.err, "main.lua:2: the byte 0xE2 ('â'?) is not UTF-8")
  e2e.contains(checked.out .. checked.err, "the byte 0xE2 ('â'?) is not UTF-8")
end)

e2e.case("a character pasted into JSON or XML is named", function()
  local function problem(name, text, load)
    return run(e2e.folder { [name] = text, ["main.lua"] = ("ghost.assets.%s %q"):format(load, name) }).err
  end
  e2e.contains(problem("a.json", '{"é":\n\u{A0}1}', "json"), "a.json:2: unexpected")
  e2e.contains(problem("a.json", '{"é":\n\u{A0}1}', "json"), "(U+00A0), a no-break space")
  e2e.contains(problem("a.json", '{“a”: 1}', "json"), "'“' (U+201C), a curly quote")
  e2e.contains(problem("a.json", '["\xE9"]', "json"), "the byte 0xE9")
  e2e.contains(problem("a.tmx", '<map a=“1”/>', "map"), "a.tmx:1: unexpected '“' (U+201C)")
end)

e2e.finish()
