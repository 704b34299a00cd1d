-- Finds the rules that a failed expectation is about, and asks each why.

local emits = require("yomp.check.events").emits

local explain = {}

---Characters that a failure about a bare name is explained for. In a crowd there is no telling who is meant.
local MOST_CHARACTERS = 2

---@param hero yomp.Character
---@param names string[]
---@return string?
local function why_each(hero, names)
  local answers = {}
  for _, name in ipairs(names) do
    local known, answer = pcall(hero.why, hero, name)
    if known then answers[#answers + 1] = answer end
  end
  return answers[1] and table.concat(answers, "\n")
end

---@param hero yomp.Character
---@param state string
---@return string?
function explain.state(hero, state) return why_each(hero, { "states." .. state }) end

---The names of the actions and triggers that raise an event.
---@param hero yomp.Character
---@param event string
---@return string[]
function explain.sources(hero, event)
  local rules, names = hero:rules(), { event == "jump" and "jump" or nil }
  for _, list in ipairs { rules.actions, rules.triggers } do
    for _, rule in ipairs(list) do
      if emits(rule, event) then names[#names + 1] = rule.name end
    end
  end
  return names
end

explain.rules = why_each

---For the name of a state, or of an action, that was wanted of a character.
---@param hero yomp.Character
---@param name string
---@return string?
function explain.wanted(hero, name)
  if hero.weights[name] then return hero.state ~= name and explain.state(hero, name) or nil end
  for _, action in ipairs(hero:rules().actions) do
    if action.name == name:match "^[^.]*" then return hero:why(action.name) end
  end
  return (name == "sprint" or name == "aim") and hero:why(name) or nil
end

---The same, where the expectation does not say whose it is.
---@param world? yomp.World
---@param name any
---@return string?
function explain.name(world, name)
  if type(name) ~= "string" or not world then return nil end
  local open, characters = pcall(world.characters, world)
  if not open or #characters > MOST_CHARACTERS then return nil end
  local answers = {}
  for _, hero in ipairs(characters) do
    local answer = explain.wanted(hero, name)
    answers[#answers + 1] = answer and (characters[2] and ("%s: "):format(hero) or "") .. answer
  end
  return answers[1] and table.concat(answers, "\n") .. (answers[1]:find "\n" and "" or "\n")
end

return explain
