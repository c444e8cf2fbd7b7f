-- The rules, as plain tables. The rival's search runs this file as a background job.
local rules = { HAND = 5, ROOM = 2 } -- Cards in a hand, and on one side of a hill.

---@alias cards.Card { name: string, power: integer }
---@alias cards.Sides cards.Card[][] The player's cards, then the rival's.
---@alias cards.Match { hands: cards.Sides, hills: cards.Sides[], turn: integer }

---@param deck cards.Card[]
---@return cards.Match
function rules.deal(deck)
  local match = { hands = { {}, {} }, hills = { { {}, {} }, { {}, {} }, { {}, {} } }, turn = 1 }
  for place = 1, rules.HAND do
    for _, hand in ipairs(match.hands) do hand[place] = deck[math.random(#deck)] end
  end
  return match
end

---@param match cards.Match
---@param place integer In the hand whose turn it is.
---@param hill integer
---@return cards.Card played
function rules.play(match, place, hill)
  local card = table.remove(match.hands[match.turn], place)
  table.insert(match.hills[hill][match.turn], card)
  match.turn = 3 - match.turn
  return card
end

---@param cards cards.Card[]
---@return integer
function rules.power(cards)
  local sum = 0
  for _, card in ipairs(cards) do sum = sum + card.power end
  return sum
end

---@param match cards.Match
---@return integer lead The player's hills, less the rival's.
function rules.lead(match)
  local lead = 0
  for _, hill in ipairs(match.hills) do
    lead = lead + math.max(-1, math.min(rules.power(hill[1]) - rules.power(hill[2]), 1))
  end
  return lead
end

---@param match cards.Match
---@param depth? integer Moves to look ahead.
---@return { place: integer, hill: integer, score: integer } best
function rules.best_move(match, depth)
  local side, best = match.turn, { score = -math.huge }
  if depth == 0 or #match.hands[side] == 0 then
    return { score = side == 1 and rules.lead(match) or -rules.lead(match) }
  end
  for place = 1, #match.hands[side] do
    for hill, sides in ipairs(match.hills) do
      if #sides[side] < rules.ROOM then
        rules.play(match, place, hill)
        local score = -rules.best_move(match, (depth or 3) - 1).score
        table.insert(match.hands[side], place, table.remove(sides[side]))
        match.turn = side
        if score > best.score then best = { place = place, hill = hill, score = score } end
      end
    end
  end
  return best
end

return rules
