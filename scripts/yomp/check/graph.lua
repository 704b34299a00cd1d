-- Writes the state graph for Graphviz, Mermaid or a program. No name or condition is ever taken for syntax.

local json = require "yomp.json"
local lists = require "yomp.check.lists"
local states = require "yomp.check.states"

local graph = {}

---@class yomp.Graph
---@field start string
---@field states string[]
---@field edges { from: string, to: string, name: string, when?: string, priority: integer }[]

---@param rules table
---@return yomp.Graph
function graph.of(rules)
  local made = { start = rules.animation.start, states = {}, edges = {} }
  for index, state in ipairs(rules.states) do
    made.states[index] = state.name
  end
  for _, rule in ipairs(lists.by_priority(rules.transitions)) do
    local when = rule.when ~= nil and tostring(rule.when) or nil
    for _, from in ipairs(states.left_by(rule, rules)) do
      local edge = { from = from, to = rule.to, name = rule.name, when = when, priority = rule.priority }
      table.insert(made.edges, edge)
    end
  end
  return made
end

---@param edge table
---@return string
local function label_of(edge) return edge.name .. (edge.when and ": " .. edge.when:gsub("%s+", " ") or "") end

---Graphviz reads backslashes and HTML entities in a label.
---@param text string
---@return string
local function for_dot(text)
  return '"' .. text:gsub('[\\"]', "\\%0"):gsub("&", "&amp;"):gsub("%c", "\\n") .. '"'
end

---@param text string
---@return string
local function for_mermaid(text)
  local function entity(symbol) return ("#%d;"):format(symbol:byte()) end
  return '"' .. text:gsub("[^%w _.,:=+/'\128-\255-]", entity) .. '"'
end

---@type table<string, fun(drawn: yomp.Graph): string>
graph.formats = { json = json.encode }

function graph.formats.dot(drawn)
  local lines = { "digraph states {" }
  for _, name in ipairs(drawn.states) do
    lines[#lines + 1] = ("  %s%s;"):format(for_dot(name), name == drawn.start and " [peripheries=2]" or "")
  end
  for _, edge in ipairs(drawn.edges) do
    local from, to, label = for_dot(edge.from), for_dot(edge.to), for_dot(label_of(edge))
    lines[#lines + 1] = ("  %s -> %s [label=%s];"):format(from, to, label)
  end
  return table.concat(lines, "\n") .. "\n}"
end

function graph.formats.mermaid(drawn)
  local lines, ids = { "flowchart LR" }, {}
  for index, name in ipairs(drawn.states) do
    ids[name] = "s" .. index
    local shape = name == drawn.start and "  %s([%s])" or "  %s[%s]"
    lines[#lines + 1] = shape:format(ids[name], for_mermaid(name))
  end
  for _, edge in ipairs(drawn.edges) do
    lines[#lines + 1] = ("  %s -->|%s| %s"):format(ids[edge.from], for_mermaid(label_of(edge)), ids[edge.to])
  end
  return table.concat(lines, "\n")
end

return graph
