-- A way through each stage, in the words of tests/bot.lua.
return {
  [[run 15,8; boost right up; to 24,12 up; stop 15,16; boost left up; to 4,17 up]],
  [[run 15,19; bump 4,20; to 5,12 up; bump 9,12 up; to 10,6 up; run 17,6; bump 20,11
    peak 22 up; run 27,6 up; to 30,8]],
  [[run 7,5; to 12,6 up; stop 13,6; boost right up; to 22,7 up; stop 22,7; boost up; to 27,6 up
    to 33,15; stop 28,15; run 26,15; to 21,16 up; stop 20,16; boost left up; to 12,16 up
    stop 11,16; boost left up; to 4,17 up]],
  [[run 6,20; bump 9,23 up; peak 13 up; bump 13,20 up; peak 17 up; bump 17,17 up; peak 19 up
    stop 21,13; boost up; peak 18 up; bump 16,12 up; peak 13 up; bump 11,9 up; to 3,7 up]],
  [[bump 8,21; ride 24,3; run 36,7 up; bump 40,10; ride 26,22; bump 26,20; to 30,13 up
    to 33,14]],
  [[bump 10,42; peak 11 up; boost up; peak 12 up; stop 15,30; bump 18,31; peak 17 up; boost up
    peak 14 up; to 11,19 up; stop 11,19; boost left up; stop 5,19; bump 3,20; peak 4 up
    boost up; peak 7 up; to 10,8 up; stop 10,8; boost right up; to 18,9 up]],
  [[run 5,9; bump 9,13 up; bump 14,12 up; bump 19,13 up; bump 24,13 up; peak 27 up; to 31,11 up
    stop 32,11; boost up; bump 36,12 up; bump 41,11 up; bump 46,13 up; to 54,11 up]],
  [[stop 4,8; boost right up; to 10,8 up; stop 10,8; boost right up; to 16,8 up; bump 18,9
    ride 4,21; stop 8,24; boost right up; to 14,22 up; stop 14,22; boost right up; to 22,22 up
    stop 22,22; boost right up; bump 28,22; bump 38,18; to 32,13 up]],
  [[run 7,5; to 12,12 up; to 17,19 up; stop 17,23; boost left up; to 10,23 up; stop 10,23
    to 5,31 up; to 9,38 up; to 10,43 up; boost right up; to 19,47 up]],
  [[run 5,26; bump 9,30 up; bump 14,29 up; bump 19,30 up; to 26,27 up; bump 29,28; ride 42,28
    run 51,29 up; stop 52,30; boost up; peak 53 up; bump 56,30 up; peak 56
    bump 56,30; peak 55 up; boost up; peak 53 up; to 50,19 up
    bump 44,19; ride 42,4; to 32,10 up; stop 30,10; boost up
    bump 25,13 up; bump 20,12 up; bump 15,14 up
    peak 13 up; boost left up; to 5,14 up]],
}
