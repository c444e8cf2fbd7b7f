-- The collector's pauses: compare the worst frame.
return dofile(love.filesystem.getSource() .. "/../common/churn.lua")
