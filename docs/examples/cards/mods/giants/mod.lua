-- A mod has its own globals, to which the game has added `add_card`.
---@type fun(card: cards.Card)
local add_card = rawget(_G, "add_card")

add_card { name = "Giant", power = 8 }

return {
  ---@param card cards.Card
  played = function(card)
    if card.name == "Giant" then ghost.input.rumble(1, 0, 0.3) end
  end,
}
