-- The sample plug-in as a DLL.
local e2e = require "e2e"
local wine = require "wine"

require "plugin_cases" { compiler = "x86_64-w64-mingw32-gcc", library = "store.dll", target = "windows",
  run = wine.run }

e2e.finish()
