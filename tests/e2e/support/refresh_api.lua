-- Adds the API's new entries to the kept list, and drops none. `./dev docs` runs it.
local api = require "public_api"
local e2e = require "e2e"

e2e.case("the kept list of the API has what is new", function()
  local _, merged = api.compare(api.lines(e2e.read(api.KEPT)), api.present())
  e2e.write(api.KEPT, merged)
end)

e2e.finish()
