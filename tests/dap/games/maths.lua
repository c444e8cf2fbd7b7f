local maths = {}

function maths.double(n)
  local result = n * 2
  return result
end

return maths
