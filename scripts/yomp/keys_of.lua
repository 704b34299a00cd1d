-- LuaJIT 2.1 may skip keys when it gives up compiling a `pairs` loop that is still running further up the
-- stack, as a recursive or a nested one is. Such loops go over this list, which is made by the interpreter.

---In no order.
---@generic K
---@param object table<K, any>
---@return K[]
local function keys_of(object)
  local keys = {}
  for key in pairs(object) do
    keys[#keys + 1] = key
  end
  return keys
end
jit.off(keys_of)

return keys_of
