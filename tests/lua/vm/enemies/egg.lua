return require "enemies.hen"
