-- What the vizier and the rival say, and when. The English is in assets/dialogue.
local art = require "view.art"
local houses = require "rules.houses"
local rival = require "rules.rival"
local render = ghost.render
local T = ghost.locale.text

local story = {}
local NAMES = { vizier = "Your vizier", rival = "Lord Vask" }
local LETTERS_A_SECOND, LINGER = 70, 6

---@alias dynasty.Speech { speaker: string, words: string, age: number, label: ghost.Label? }
local queue = {} ---@type dynasty.Speech[]

---@return dynasty.Speech? speech One of the lines for an occasion, if there are any.
function story.line(occasion)
  local found = {}
  for _, line in ipairs(ghost.assets.lines("dialogue")) do
    local speaker, words = line:match("^" .. occasion .. ", (%a+): (.*)")
    if speaker then found[#found + 1] = { speaker = speaker, words = words, age = 0 } end
  end
  return found[1] and found[math.random(#found)]
end

---What has waited longest is dropped, so that the talk never lags far behind the game.
local function say(occasion)
  queue[#queue + 1] = story.line(occasion)
  if #queue > 2 then table.remove(queue, 1) end
end

---@param realm dynasty.Realm
function story.say_once(realm, occasion)
  if not realm.told[occasion] then say(occasion) end
  realm.told[occasion] = true
end

function story.hush() queue = {} end

ghost.events.on("language_changed", function()
  for _, speech in ipairs(queue) do speech.label = nil end
end)

---@param realm dynasty.Realm
---@param news dynasty.News
function story.hear(realm, news)
  local kind, ours = news.kind, news.house.id == houses.PLAYER
  if kind == "turn" and ours then
    story.say_once(realm, "turn_" .. realm.turn)
    if rival.at_war(realm, houses.foe(realm, news.house)) then story.say_once(realm, "war") end
  elseif kind == "met" and ours then
    say("met")
  elseif kind == "ruins" and ours then
    say("ruins_" .. news.detail)
  elseif kind == "attacked" then
    story.say_once(realm, news.tile.city and not ours and "besieged" or "first_fight")
  elseif kind == "captured" and not realm.winner then
    say(ours and "city_won" or "city_lost")
  elseif kind == "bought" and news.detail == "wonder" then
    say(ours and "wonder_won" or "wonder_lost")
  end
end

function story.update(dt)
  local speech = queue[1]
  if not speech then return end
  speech.age = speech.age + dt
  speech.label = speech.label or render.label { text = T(speech.words), font = art.body,
    width = 370, height = 58 }
  render.set_shown(speech.label, speech.age * LETTERS_A_SECOND)
  local linger = queue[2] and LINGER / 2 or LINGER
  if speech.age > speech.label.length / LETTERS_A_SECOND + linger then table.remove(queue, 1) end
end

function story.draw()
  local speech = queue[1]
  if not (speech and speech.label) then return end
  local x, y = 286, 540 + math.max(0, 1 - speech.age * 5) ^ 2 * 100
  art.color(art.INK, 0.96)
  render.rect(x, y, 470, 88, 8)
  art.color(speech.speaker == "rival" and art.BAD or art.GOLD)
  render.text(T(NAMES[speech.speaker]), x + 92, y + 7, art.small, 370)
  render.color(1, 1, 1)
  render.sprite(art.faces[speech.speaker], x + 8, y + 8, 0, 0.75)
  art.color(art.PAPER)
  render.draw_label(speech.label, x + 92, y + 25)
end

return story
