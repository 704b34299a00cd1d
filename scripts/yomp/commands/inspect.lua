local json = require "yomp.json"
local survey = require "yomp.rigging.survey"
local vector = require "yomp.vector"
local words = require "yomp.rigging.words"

local FACINGS = { [0] = "-Z", [90] = "-X", [180] = "+Z", [-180] = "+Z", [-90] = "+X" }
local DEEPEST_INDENT = 16

---@param found yomp.Survey
---@return table[] bones Each with its depth among the bones.
---@return table[] meshes
local function nodes_of(found)
  local role_of, is_prop, depths, bones, meshes = {}, {}, {}, {}, {}
  for role, name in pairs(found.problem and {} or found.roles) do
    role_of[name] = role
  end
  for _, name in ipairs(found.props) do
    is_prop[name] = true
  end
  for _, node in ipairs(found.model.nodes) do
    local name, depth = node.name, depths[node.parent] or 0
    local is_bone = node.joint or role_of[name]
    depths[name] = depth + (is_bone and 1 or 0)
    if is_bone then
      bones[#bones + 1] = { name = name, parent = node.parent, depth = depth, role = role_of[name] }
    end
    if node.triangles > 0 then
      meshes[#meshes + 1] = {
        name = name,
        triangles = node.triangles,
        skinned = node.skin ~= nil,
        prop = is_prop[name] or false,
      }
    end
  end
  return bones, meshes
end

---@param found yomp.Survey
---@return table
local function report_of(found)
  local bones, meshes = nodes_of(found)
  local rest = found.model.rest
  local low, high = rest:bounds()
  local top = bones[1] and rest:matrix(bones[1].name)
  return {
    path = found.model.path,
    humanoid = not found.problem,
    problem = found.problem,
    triangles = found.triangles,
    height = found.height or high and low and high.y - low.y,
    facing = FACINGS[found.facing],
    scale = top and vector(top[1], top[2], top[3]):length(),
    bones = bones,
    meshes = meshes,
    clips = found.clips,
    warnings = found.warnings,
  }
end

---@param format string
---@param ... any
local function say(format, ...) print((words.printable(format:format(...)):gsub(" +$", ""))) end

---@param clip table
---@return string
local function travel_of(clip)
  if not clip.source then return "" end
  return ("%5.2f %7d  %s"):format(clip.speed, math.floor(clip.heading + 0.5), clip.source)
end

---@param report table
local function show(report)
  local facts = { ("%d triangles"):format(report.triangles) }
  facts[#facts + 1] = report.height and ("%.3g units tall"):format(report.height)
  facts[#facts + 1] = report.scale and ("armature scale %.3g"):format(report.scale)
  facts[#facts + 1] = report.facing and "facing " .. report.facing
  say("%s: %s", report.path, table.concat(facts, ", "))
  if report.problem then say("It cannot be a rig: %s.", report.problem) end
  print(("\n%-48s %s"):format("bones: " .. #report.bones, "role"))
  for _, bone in ipairs(report.bones) do
    say("  %-46s %s", (" "):rep(math.min(bone.depth, DEEPEST_INDENT)) .. bone.name, bone.role or "")
  end
  print(("\n%-48s %s"):format("meshes: " .. #report.meshes, "triangles"))
  for _, mesh in ipairs(report.meshes) do
    say(
      "  %-46s %9d  %s%s",
      mesh.name,
      mesh.triangles,
      mesh.skinned and "skinned" or "rigid",
      mesh.prop and ", a prop" or ""
    )
  end
  print(("\n%-48s seconds    m/s heading  from  role"):format("clips: " .. #report.clips))
  for _, clip in ipairs(report.clips) do
    say("  %-46s %7.2f  %-19s  %s", clip.name, clip.seconds, travel_of(clip), clip.role or "")
  end
  if report.humanoid and report.clips[1] then
    print "\nSpeeds are at a height of 1.8 m, and headings in degrees to the left."
  end
end

---@type yomp.Command
return {
  usage = "MODEL [--clips FILE...]",
  summary = "List a model's bones, size, facing, and clips with their measured speeds.",
  example = "yomp inspect models/knight.glb",
  options = {
    { name = "clips", value = "FILE...", help = "more files with clips for the same bones" },
    { name = "json", help = "report as JSON" },
  },
  most = 1,
  run = function(arguments, options)
    if not arguments[1] then return 2, "name a glTF or GLB file" end
    local report = report_of(survey.of(arguments[1], options.clips or {}))
    if options.json then
      print(json.encode(report))
    else
      show(report)
    end
    for _, warning in ipairs(report.warnings) do
      io.stderr:write(words.printable(warning), "\n")
    end
    return 0
  end,
}
