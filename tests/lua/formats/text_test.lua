local test = ghost.test

local function lines_of(iterator)
  local lines = {}
  for line in iterator do lines[#lines + 1] = line end
  return lines
end

test.case("io reads text as Notepad saves it", function()
  for _, name in ipairs { "text/marked.txt", "text/utf16.txt" } do
    test.equal(lines_of(io.lines(name)), { "7 pêche", "", "plum" })
    test.equal(lines_of(io.lines(name, "L")), { "7 pêche\n", "\n", "plum" })
    test.equal(io.open(name):read "n", 7)
    test.equal(io.open(name):read "a", "7 pêche\r\n\r\nplum")
  end
end)

test.case("io leaves bytes alone", function()
  test.equal(io.open("text/marked.txt", "rb"):read "l", "\xEF\xBB\xBF7 pêche\r")
  test.equal(io.open("text/utf16.txt"):read(4), "\xFF\xFE7\0")
  test.equal(io.open("art/hero.aseprite"):read "a", ghost.pak.read "art/hero.aseprite")
end)

test.case("a syntax error names a pasted character", function()
  for source, said in pairs {
    ["return\u{A0}1"] = ":1: unexpected '\u{A0}' (U+00A0), a no-break space; type a plain space",
    ["\nprint(“hi”)"] = ":2: unexpected '“' (U+201C), a curly quote; type a straight one",
    ["local größe"] = ":1: unexpected 'ö' (U+00F6)",
    ["local caf\xE9 = 1"] = ":1: the byte 0xE9 ('é'?) is not UTF-8: the text is in a code page such as "
      .. "Windows-1252; save it as UTF-8",
  } do
    test.equal(select(2, load(source, "=")), said)
  end
  test.equal(load("return '“\u{A0}' -- ”")(), "“\u{A0}")
end)
