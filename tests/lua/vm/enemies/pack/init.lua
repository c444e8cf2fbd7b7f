return { leader = require "enemies.bat" }
