std = "lua54"
read_globals = { "ghost" }
max_line_length = 100
exclude_files = { "build*/", "**/node_modules/" }
files["tests/bench/love"] = { std = "luajit+love" }
-- Generated declarations: every function has parameters and no body.
files["scripts/definitions"] = { globals = { "ghost" }, unused = false, max_line_length = false }
-- Tests write to what is read-only, and read what does not exist, on purpose.
files["tests/lua"] = { ignore = { "122", "143" } }
-- Tests hold whole messages and games in their lines.
files["tests"] = { max_line_length = 120 }
