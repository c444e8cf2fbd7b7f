-- Every number that balances the game. Edit one while playing: it applies at once.
local data = {}

data.REIGN = 7 -- Turns.
data.LAST_TURN = 42
data.HEALTH = 10 -- Of every unit.
data.VETERAN = 2 -- Victories.
data.CITY_GAP = 4 -- Hexes between two cities, at least.
data.LARGEST_CITY = 8
data.GLORY = { kill = 4, capture = 20, ruins = 10, festival = 10 }

---@class dynasty.Terrain
---@field name string
---@field cost? integer Moves to enter it. Without one it cannot be entered.
---@field cover? number Added to a defender's strength, as a share.
---@field food? integer
---@field gold? integer

---@type table<string, dynasty.Terrain>
data.terrain = {
  sea = { name = "Sea" },
  plain = { name = "Plain", cost = 1, food = 1 },
  forest = { name = "Forest", cost = 2, cover = 0.25, gold = 1 },
  hills = { name = "Hills", cost = 2, cover = 0.4, gold = 1 },
  mountain = { name = "Mountain" },
}

data.resources = {
  wheat = { name = "Wheat", on = "plain", share = 0.14, food = 2, gold = 0 },
  fish = { name = "Fish", on = "sea", share = 0.14, food = 2, gold = 1 },
  ore = { name = "Gold ore", on = "hills", share = 0.35, food = 0, gold = 2 },
}

---@class dynasty.Good What a city can buy: a unit if it has `moves`, or else a work.
---@field name string
---@field about string
---@field price integer
---@field reign? integer The first in which it is for sale.
---@field moves? integer
---@field sight? integer
---@field attack? number
---@field defence? number
---@field range? integer
---@field upkeep? integer Gold a turn.
---@field against? table<string, number> Factors on its strength, by the foe's kind.
---@field glory? integer A turn.

---@type table<string, dynasty.Good>
data.goods = {
  settler = { name = "Settler", price = 10, moves = 2, defence = 1, about = "Founds a city" },
  scout = { name = "Scout", price = 8, moves = 3, sight = 3, attack = 2, defence = 2,
    about = "Quick anywhere, and sees far" },
  spearman = { name = "Spearman", price = 14, moves = 2, attack = 4, defence = 4.5, upkeep = 1,
    against = { rider = 1.6 }, about = "Holds the line. Beats riders" },
  archer = { name = "Archer", price = 18, moves = 2, attack = 3.5, defence = 3, range = 2,
    upkeep = 1, against = { city = 0.7 }, about = "Shoots two hexes, unanswered" },
  rider = { name = "Rider", price = 24, reign = 2, moves = 4, attack = 5.5, defence = 4, upkeep = 2,
    about = "Fast. Runs down archers" },
  catapult = { name = "Catapult", price = 30, reign = 3, moves = 2, attack = 3, defence = 2,
    range = 2, upkeep = 2, against = { city = 3.5 }, about = "Breaks cities from two hexes" },
  granary = { name = "Granary", price = 14, about = "+3 food a turn" },
  market = { name = "Market", price = 26, about = "+3 gold a turn" },
  walls = { name = "Walls", price = 22, about = "The city is much harder to take" },
  temple = { name = "Temple", price = 36, reign = 2, glory = 2, about = "+2 glory a turn" },
  wonder = { name = "Sky Tower", price = 140, reign = 4, glory = 8,
    about = "+8 glory a turn. There is only one" },
  festival = { name = "Festival", price = 40, reign = 3, about = "+10 glory, at once" },
}
data.UNITS = { "settler", "scout", "spearman", "archer", "rider", "catapult" }
data.WORKS = { "granary", "market", "walls", "temple", "wonder", "festival" }

-- Each heir brings a legacy, which the house keeps for good.
data.heirs = {
  bold = { name = "Runa the Bold", about = "Units attack 20% harder." },
  steadfast = { name = "Obi the Steadfast", about = "Units and cities defend 25% better." },
  rich = { name = "Cassim the Rich", about = "Each city gives +2 gold." },
  gentle = { name = "Mira the Gentle", about = "Each city gives +4 food." },
  builder = { name = "Tormod the Builder", about = "Works cost a third less." },
  pious = { name = "Ayo the Pious", about = "Each temple gives +1 glory." },
  swift = { name = "Ilya the Swift", about = "Units move one hex further." },
  hunter = { name = "Sigrid the Hunter", about = "Archers and catapults hit 35% harder." },
  healer = { name = "Leela the Healer", about = "Units heal even on the march." },
  beloved = { name = "Emeric the Beloved", about = "Units cost no upkeep." },
  conqueror = { name = "Tarek the Conqueror", about = "Victories give double glory, and 8 gold." },
  navigator = { name = "Kofi the Navigator", about = "Maps the world. Ports give +2 gold." },
}

-- `income` scales the rival's gold, and it marches on no city before the turn `war`.
data.levels = {
  { name = "Gentle", income = 0.7, war = 24 },
  { name = "Fair", income = 1, war = 15 },
  { name = "Ruthless", income = 1.4, war = 10 },
}

data.CITY_NAMES = {
  { "Aurel", "Lindow", "Marisk", "Tessaly", "Owlmere", "Halcyon", "Brightwater", "Elmstead" },
  { "Karth", "Vorrin", "Ashgate", "Drakmoor", "Ironfell", "Skarn", "Redmarch", "Morrow" },
}

return data
