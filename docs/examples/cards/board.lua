-- A match on the table: the hand, the hills and the rival.
local look = require "look"
local rules = require "rules"

local ui, T = ghost.ui, ghost.locale.text

local board = {}
local match ---@type cards.Match
local thinking ---@type ghost.Job?
local wants_focus ---@type "hand"|"hills"|nil Saves a gamepad the way between them.

local HAND = { anchor = "bottom", y = 16, width = 600, frame = "none", focus = true, group = "g" }
local HILLS = { anchor = "center", y = -40, width = 660, frame = "none", focus = true, group = "g" }

---@param deck cards.Card[]
function board.deal(deck)
  if thinking then ghost.job.cancel(thinking) end
  match, thinking, wants_focus = rules.deal(deck), nil, "hand"
end

---@return cards.Match
function board.match() return match end

---@return "won"|"lost"|"drawn"|nil
function board.result()
  if #match.hands[2] > 0 then return nil end
  return rules.lead(match) > 0 and "won" or rules.lead(match) < 0 and "lost" or "drawn"
end

---@param place integer
---@param hill integer
local function play(place, hill)
  ghost.mods.call("played", { name = rules.play(match, place, hill).name }, hill)
  thinking = match.turn == 2 and ghost.job.run("rules", "best_move", match) or nil
end

---@param name "hand"|"hills"
local function offer_focus(name)
  if wants_focus ~= name then return end
  if not (ghost.input.down("mouse:left") or ghost.input.released("mouse:left")) then
    ui.focus_next()
  end
  wants_focus = nil
end

function board.update()
  if thinking and thinking.done then
    if thinking.error then ghost.log.warn(thinking.error) end
    local move = thinking.result or rules.best_move(match, 1)
    play(move.place, move.hill)
  end

  ui.window("hand", HAND)
  ui.grid(#match.hands[1], look.CARD_WIDTH)
  for place, card in ipairs(match.hands[1]) do
    offer_focus("hand")
    ui.area("card " .. place, 0, look.CARD_HEIGHT, look.card, card)
    ui.tooltip(T("hint", card))
    local had_one = ui.dragged
    if ui.drag(place) and not had_one then wants_focus = "hills" end
  end
  ui.end_window()

  ui.window("hills", HILLS)
  ui.grid(3)
  for hill, sides in ipairs(match.hills) do
    local has_room = #sides[1] < rules.ROOM
    if has_room and ui.dragged then offer_focus("hills") end
    ui.area("hill " .. hill, 0, 290, look.hill, sides)
    local place = has_room and match.turn == 1 and ui.drop()
    if place then
      play(place, hill)
      wants_focus = "hand"
    end
  end
  ui.end_window()
end

return board
