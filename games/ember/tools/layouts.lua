-- The plan of each room, in tiles. `at` is its place in the world.
--
-- `floor` and `roof` are lines of x,y from left to right; a floor may slope by 1 or 1/2. `rock`,
-- `air`,
-- `wall` (behind the play), `water`, `planks` and `spikes` are boxes of left,top,right,bottom. A
-- thing
-- or a prop stands on the row y, or hangs under it; a lift has a second place.
return {
  { name = "glade", title = "Duskwood", zone = "wood", size = { 56, 14 }, at = { 0, 0 },
    floor = "0,3 1,3 1,6 2,6 2,11 17,11 21,9 28,9 28,11 32,11 32,9 37,9 37,7 43,7 47,11 56,11",
    wall = "33,6,37,9",
    planks = "23,6,26,7",
    props = [[tree 5,11 lantern 15,11 birch 27,9 tree 41,7 arch 51,11 fence 11,11 lantern 34,9
      birch 55,11]],
    things = [[brazier 7,11 wick:greeting 12,11 beetle 51,11 spark 23,5 spark 25,5 spark 30,8
      spark 39,5 spark 45,6]] },
  { name = "thorns", title = "Thornway", zone = "wood", size = { 72, 16 }, at = { 56, -2 },
    floor = [[0,13 8,13 8,15 11,15 11,13 18,13 22,11 26,11 26,15 38,15 38,11 44,11 44,8 50,8 54,12
      58,12 58,15 61,15 61,12 72,12]],
    spikes = "8,14,11,15 26,14,38,15 58,14,61,15",
    planks = "28,11,31,12 33,10,36,11",
    props = [[tree 4,13 lantern 13,13 birch 17,13 tree 24,11 lantern 39,11 arch 47,8 birch 42,11
      lantern 56,12 tree 65,12 fence 69,12]],
    things = [[beetle 15,13 beetle 41,11 moth 51,5 beetle 66,12 spark 9,10 spark 29,9 spark 34,8
      spark 47,6 spark 59,9]] },
  { name = "ruins", title = "The Old Chapel", zone = "wood", size = { 48, 24 }, at = { 128, -11 },
    floor = "0,21 14,21 14,23 26,23 26,21 34,21 34,9 48,9",
    rock = "11,12,18,14",
    wall = "12,14,17,23 27,11,34,21 36,5,38,9",
    spikes = "14,22,26,23",
    planks = "27,15,31,16 30,12,34,13 21,12,26,13",
    props = "birch 2,21 tree 10,21 lantern 27,21 arch 41,9 birch 46,9 lantern 12,12 birch 16,12",
    things = [[brazier 5,21 lift 15,21,24,21 spring 32,21 spitcap 29,21 gift:dash 41,8 heart 14,11
      spark 18,18 spark 21,18 spark 32,17 spark 23,10 moth 22,8]] },
  { name = "gorge", title = "Windy Gorge", zone = "wood", size = { 76, 16 }, at = { 176, -12 },
    floor = [[0,10 8,10 8,15 14,15 14,10 21,10 21,15 27,15 27,9 33,9 37,11 42,11 42,15 48,15 48,10
      52,10 52,15 58,15 58,10 68,10 68,16 73,16 73,3 74,3 74,0 76,0]],
    spikes = "8,14,14,15 21,14,27,15 42,14,48,15 52,14,58,15",
    wall = "68,12,73,16",
    props = [[tree 4,10 lantern 15,10 birch 19,10 tree 31,9 lantern 40,11 birch 50,10 tree 61,10
      lantern 66,10]],
    things = [[moth 19,6 beetle 39,11 spitcap 31,9 moth 54,5 wick:well 64,10 spark 11,6 spark 24,6
      spark 45,7 spark 55,7 spark 70,12]] },
  { name = "well", title = "The Hollows", zone = "cave", size = { 28, 30 }, at = { 238, 4 },
    floor = "0,0 2,0 2,28 16,28 16,24 28,24",
    roof = "0,6 6,6 6,0 11,0 11,5 22,5 26,9 26,20 28,20",
    rock = "2,11,13,13 12,17,26,19",
    wall = "5,0,12,11 16,19,28,24",
    water = "2,25,16,28",
    props = [[crystal 4,11 fungus 11,11 crystal 23,17 fungus 15,17 kelp 4,28 kelp 13,28 crystal 8,28
      fungus 20,24]],
    things = "beetle 19,17 spark 15,12 spark 24,15 spark 9,20 spark 5,27" },
  { name = "grotto", title = "Glimmer Grotto", zone = "cave", size = { 72, 18 }, at = { 266, 14 },
    floor = [[0,14 9,14 15,11 20,11 20,16 32,16 32,11 38,11 42,15 48,15 48,17 54,17 54,15 59,15
      62,12 72,12]],
    roof = "0,10 3,10 7,6 16,4 30,4 44,6 56,7 66,6 69,8 72,8",
    wall = "0,8,7,14 34,3,39,11 44,6,47,15",
    water = "20,12,32,16",
    spikes = "48,16,54,17",
    planks = "22,9,25,10 27,8,30,9",
    props = [[fungus 7,14 crystal 17,11 kelp 22,16 crystal 26,16 kelp 30,16 toadstool 34,11
      crystal 44,15 fungus 56,15 toadstool 64,12 crystal 69,12]],
    things = [[brazier 4,14 beetle 17,11 spitcap 36,11 moth 28,6 beetle 45,15 spitcap 66,12
      moth 57,10 spark 23,7 spark 28,7 spark 24,15 spark 28,15 spark 51,11]] },
  { name = "deep", title = "The Drowned Stair", zone = "cave", size = { 64, 24 }, at = { 338, 19 },
    floor = "0,7 8,7 8,19 11,22 27,22 27,13 33,13 33,22 51,22 54,19 54,7 64,7",
    roof = "0,3 14,2 16,4 16,16 20,16 20,4 24,2 36,2 40,4 40,17 44,17 44,4 48,2 64,3",
    wall = "26,13,34,22 56,2,62,7",
    water = "8,8,54,22",
    spikes = "16,21,20,22 28,12,32,13 40,21,44,22",
    props = [[crystal 5,7 kelp 12,22 crystal 14,22 kelp 22,22 crystal 24,22 kelp 26,22 kelp 34,22
      fungus 36,22 kelp 38,22 crystal 46,22 kelp 49,22 toadstool 56,7 crystal 62,7]],
    things = [[gift:climb 59,6 moth 30,5 spark 12,14 spark 18,19 spark 23,14 spark 30,10 spark 37,15
      spark 42,19 spark 49,13]] },
  { name = "chimney", title = "The Chimney", zone = "cave", size = { 32, 40 }, at = { 402, -11 },
    floor = "0,0 32,0",
    air = "0,32,14,37 10,22,14,37 2,17,26,23 22,7,26,23 15,3,32,8 5,23,9,25",
    wall = "9,22,15,37 21,7,27,23",
    spikes = "5,24,9,25",
    props = [[fungus 7,37 crystal 12,37 toadstool 17,23 crystal 24,23 crystal 16,8 fungus 29,8
      sconce 12,28 sconce 24,13]],
    things = [[brazier 4,37 heart 3,22 beetle 19,23 moth 18,5 spark 12,31 spark 11,26 spark 23,16
      spark 24,11 spark 18,7]] },
  { name = "ferry", title = "Needle Ferry", zone = "cave", size = { 80, 16 }, at = { 434, -13 },
    floor = "0,10 8,10 8,15 28,15 28,10 35,10 35,15 41,15 41,10 46,10 46,15 68,15 68,8 80,8",
    roof = "0,5 6,3 20,2 34,3 50,2 70,2 77,4 80,4",
    wall = "29,2,34,10 72,2,80,8",
    spikes = "8,14,28,15 35,14,41,15 46,14,68,15",
    props = [[toadstool 4,10 crystal 17,15 crystal 30,10 fungus 43,10 crystal 56,15 fungus 63,15
      toadstool 70,8]],
    things = [[lift 9,10,26,10 lift 47,10,66,8 moth 18,5 spitcap 32,10 moth 55,5 moth 62,4
      wick:tower 75,8 spark 14,7 spark 21,7 spark 38,6 spark 52,7 spark 60,6]] },
  { name = "hall", title = "The Lighthouse", zone = "tower", size = { 56, 18 }, at = { 514, -20 },
    floor = "0,15 14,15 18,11 26,11 26,17 32,17 32,11 40,11 44,15 56,15",
    roof = "0,11 2,11 2,4 54,4 54,11 56,11",
    spikes = "26,16,32,17",
    props = [[window 9,13 pillar 13,15 banner 16,4 window 22,10 chain 27,4 chain 30,4 window 36,10
      banner 41,4 pillar 45,15 window 49,13 sconce 19,8 sconce 25,8 sconce 33,8 sconce 53,12
      barrels 6,15 barrels 51,15]],
    things = [[brazier 4,15 beetle 11,15 beetle 22,11 moth 29,7 spitcap 37,11 beetle 49,15
      spark 16,10 spark 29,7 spark 42,10 spark 47,12]] },
  { name = "stair", title = "The Winding Way", zone = "tower", size = { 28, 44 }, at = { 570, -46 },
    floor = "0,0 28,0",
    air = "0,37,3,41 2,3,26,41 25,3,28,7",
    rock = "2,28,20,30 7,18,26,20 2,7,20,9",
    spikes = "13,27,16,28",
    planks = "2,21,6,22",
    props = [[window 8,39 pillar 13,41 window 17,39 chain 22,20 chain 24,20 window 13,26
      sconce 19,25 sconce 8,24 sconce 4,14 window 12,16 sconce 17,14 banner 21,3 sconce 12,6
      sconce 24,12 barrels 4,41 sconce 20,36 barrels 23,18]],
    things = [[beetle 11,41 beetle 16,41 lift 23,40,23,28 spitcap 9,28 moth 12,23 spring 4,28
      beetle 17,18 moth 14,5 spark 23,36 spark 23,32 spark 14,24 spark 4,20 spark 14,17 spark 20,17
      spark 4,6 spark 8,6]] },
  { name = "gallery", title = "The Gallery", zone = "sky", size = { 30, 30 }, at = { 598, -66 },
    floor = "0,27 7,27 7,29 29,29 29,0 30,0",
    rock = "0,0,2,2 0,6,3,23 3,6,5,10 13,25,17,27 17,16,22,18 10,13,14,15",
    spikes = "7,28,29,29",
    planks = "20,23,26,24 5,10,9,11",
    wall = "0,0,2,30",
    props = [[lantern 5,27 lantern 14,25 lantern 18,16 lantern 4,6 chain 11,15 chain 20,18
      banner 3,10]],
    things = [[spring 24,23 moth 18,19 moth 17,8 spark 10,23 spark 19,21 spark 24,16 spark 15,12
      spark 8,7]] },
  { name = "vigil", title = "Keeper's Rest", zone = "tower", size = { 28, 14 }, at = { 570, -71 },
    floor = "0,11 28,11",
    roof = "0,8 2,8 2,2 26,2 26,7 28,7",
    props = [[window 8,9 pillar 4,11 pillar 23,11 window 19,9 banner 13,2 barrels 21,11 sconce 11,7
      sconce 16,7]],
    things = "brazier 14,11 wick:queen 9,11 spark 13,7" },
  { name = "summit", title = "The Beacon", zone = "sky", size = { 26, 14 }, at = { 544, -71 },
    floor = "0,0 1,0 1,11 26,11",
    rock = "25,0,26,8",
    planks = "3,8,7,9 19,8,23,9",
    props = "beacon 13,11 lantern 2,11 lantern 23,11",
    things = "queen 13,4 gate 25,10 beacon 13,6" },
  { name = "title", title = "", zone = "wood", size = { 24, 14 },
    floor = "0,10 7,10 9,11 10,11 10,14 21,14 21,12 24,12",
    props = "tree 1,10 lantern 22,12 fence 9,11",
    things = "brazier 5,10" },
}
