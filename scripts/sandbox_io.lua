-- The `io` of an untrusted game: it writes to standard output and the log, and reads the game's
-- own files.

---@type table, fun(text: string), fun(text: string), fun(name: string): string?, string?
local io, write_output, write_log, read_mounted = ...
local decode = select(5, ...) --[[@as fun(bytes: string): string]]

---@class (private) SandboxFile
---@field sink? fun(text: string) Set if it is for writing.
---@field text? string Set if it is for reading.
---@field at integer The next byte to read.
---@field binary? boolean Opened with "rb".
---@field undecoded? boolean Its first read will tell whether it is text.
---@field closed? boolean
local File = { __name = "FILE*" }
File.__index = File

--- Games also read binary files without "b", so it takes a line, a number or a byte order mark.
---@param text string
---@param kind? string
---@return boolean
local function is_text(text, kind)
  if kind ~= "a" then return kind ~= nil end
  local start = text:sub(1, 2)
  return text:sub(1, 3) == "\xEF\xBB\xBF"
    or #text % 2 == 0 and (start == "\xFF\xFE" or start == "\xFE\xFF")
end

---@param file SandboxFile
---@param format string|integer
---@return string|number|nil
local function read_one(file, format)
  local text, at = assert(file.text, "the file is not open for reading"), file.at
  local value, after
  local kind = type(format) == "string" and format:match("^%*?(.)") or nil
  if file.undecoded and at == 1 and is_text(text, kind) then text = decode(text) end
  file.text, file.undecoded = text, nil
  if kind == "a" then
    value, after = text:sub(at), #text + 1
  elseif at > #text then
    return nil
  elseif kind == "l" then
    value, after = text:match("^([^\n]*)\n?()", at)
    if not file.binary and value:byte(-1) == 13 then value = value:sub(1, -2) end
  elseif kind == "L" then
    value, after = text:match("^([^\n]*\n?)()", at)
    if not file.binary and value:sub(-2) == "\r\n" then value = value:sub(1, -3) .. "\n" end
  elseif kind == "n" then
    value, after = text:match("^%s*([%w.+-]*)()", at)
    value = tonumber(value)
  else
    after = at + assert(math.tointeger(format), "invalid format")
    value = text:sub(at, after - 1)
  end
  file.at = math.min(after, #text + 1)
  return value
end

---@param format? string|integer
---@param ... string|integer
---@return string|number|nil ...
function File:read(format, ...)
  local value = read_one(self, format or "l")
  if value and ... then return value, self:read(...) end
  return value
end

---@param format? string|integer
---@return fun(): string|number|nil
function File:lines(format)
  return function() return read_one(self, format or "l") end
end

---@param whence? "set"|"cur"|"end"
---@param offset? integer
---@return integer
function File:seek(whence, offset)
  local base = whence == "set" and 1 or whence == "end" and #(self.text or "") + 1 or self.at
  self.at = math.max(1, base + (offset or 0))
  return self.at - 1
end

---@param ... string|number
---@return SandboxFile?, string?
function File:write(...)
  if not self.sink then return nil, "the file is not open for writing" end
  self.sink(table.concat({ ... }, "", 1, select("#", ...)))
  return self
end

---@return boolean
function File:close()
  self.closed = not self.sink
  return true
end

---@return SandboxFile
function File:flush() return self end

File.__close, File.setvbuf = File.close, File.flush

io.stdout = setmetatable({ sink = write_output, at = 1 }, File)
io.stderr = setmetatable({ sink = write_log, at = 1 }, File)
io.stdin = setmetatable({ text = "", at = 1 }, File)

---@param name string
---@param mode? string
---@return SandboxFile?, string?
function io.open(name, mode)
  if mode and not mode:find("^rb?$") then
    return nil, name .. ": a game's files are read-only; store data with ghost.save"
  end
  local binary = mode == "rb"
  local text, problem = read_mounted(name)
  local file = { text = text, at = 1, binary = binary, undecoded = not binary }
  return text and setmetatable(file, File), problem
end

---@param name? string
---@param format? string|integer
---@return fun(): string|number|nil
function io.lines(name, format)
  if not name then return io.stdin:lines(format) end
  return assert(io.open(name)):lines(format)
end

---@param value any
---@return string?
function io.type(value)
  if getmetatable(value) ~= File then return nil end
  return value.closed and "closed file" or "file"
end

---@param ... string|number
---@return SandboxFile?
function io.write(...) return io.stdout:write(...) end

---@param ... string|integer
---@return string|number|nil ...
function io.read(...) return io.stdin:read(...) end

---@return SandboxFile
function io.flush() return io.stdout end
