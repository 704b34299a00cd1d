-- The readings of an audit that are past their limits, in words.

return function(layers)
  local found = {}
  for _, layer in ipairs(layers) do
    for _, case in ipairs(layer.cases) do
      for key, reading in pairs(case.readings) do
        if reading.failed then
          found[#found + 1] = ("%s, %s: %s %.2f"):format(layer.weapon, case.name, key, reading.value)
        end
      end
    end
  end
  return found
end
