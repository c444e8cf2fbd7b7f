-- The collector's pauses: compare the worst frame.
return require("bench").run(require "churn")
