-- The way through each room, as the moves of bot.lua.
return {
  glade = "go 27; go 31 11; jump 33 9; go 35.5; jump 38 7; go 60",
  thorns = [[go 7; jump 12 13; go 25; jump 29 11; go 30; jump 34 10; go 35; jump 38.5 11; go 42.5;
    jump 45 8; go 57; jump 62 12; go 75]],
  ruins = [[go 13; ride 15 21 24 21; go 25; jump 27 21; go 30; bounce 32 30 15;
    jump 32 12; jump 35 9; go 50]],
  gorge = [[go 7; dash 15 10; go 20; dash 28 9; go 41; dash 49 10; go 51; dash 59 10; go 70 20]],
  well = "go 8 11; go 14 17; go 10; swim 14 24.8; jump 17 24; go 30",
  grotto = [[go 19; jump 23 9; go 24; jump 28 8; go 29; jump 33 11; go 47; dash 55 15; go 75]],
  deep = [[go 9; swim 13 18; swim 22 18; swim 25 10; swim 35 10; swim 38 19; swim 46 19;
    swim 52 7.8; jump 55 7; go 66]],
  chimney = "go 12; climb 1 23; go 23; climb 1 8; go 34",
  ferry = [[go 7; ride 9 10 26 10; go 27; jump 29 10; go 34; dash 42 10; go 45; ride 47 10 66 8;
    go 67; jump 69 8; go 82]],
  hall = "go 25; dash 33 11; go 58",
  stair = [[go 20; ride 23 40 23 28; go 22; jump 18 28; go 16.5; jump 11 28; go 6; bounce 4 4 21;
    go 5; jump 8 18; go 24; climb 1 7; go 30]],
  gallery = [[go 6; dash 14 25; go 16; jump 21 23; bounce 24 20 16; go 17; jump 13 13;
    go 10; jump 7 10; climb -1 6; go -2]],
  vigil = "go -2",
  summit = "duel",
}
