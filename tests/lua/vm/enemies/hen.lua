return require "enemies.egg"
