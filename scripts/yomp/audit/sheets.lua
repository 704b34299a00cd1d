-- Contact sheets: strips of moments from a case, from the side and from the front.

local Stage = require "yomp.audit.stage"
local audit = require "yomp.audit"
local cases = require "yomp.audit.cases"
local files = require "yomp.files"
local traversals = require "yomp.audit.traversals"
local yomp = require "yomp"

local sheets = {}

---In pixels.
local LINE, MARGIN, GAP = 18, 12, 2
---The camera looks down a little, to show the floor's grid. The side is the character's right.
local PITCH, SIDE, FRONT = -7, 90, 180
---A slope or a wall would hide the front of one who climbs it, so it is seen from behind.
local DOWNHILL = 0
---Of the character's height: the room around its joints, the least that a picture takes in, and the
---most that a lying body rises to.
local ROOM, LEAST_SPAN, LYING = 0.13, 1.2, 0.5

---@class yomp.SheetLayout
---@field width integer Of a picture.
---@field height integer
---@field lines { yaw: number, moments: integer[] }[][] The pictures of one case, line by line.
---@field moments integer

---@type yomp.SheetLayout
local SMALL = {
  width = 160, height = 220, moments = 8,
  lines = {
    { { yaw = SIDE, moments = { 1, 2, 3, 4, 5, 6, 7, 8 } }, { yaw = FRONT, moments = { 1, 3, 5, 7 } } },
  },
}
---For a body that lies down throughout.
---@type yomp.SheetLayout
local WIDE = {
  width = 2 * SMALL.width + GAP, height = SMALL.height, moments = 4,
  lines = { { { yaw = SIDE, moments = { 1, 2, 3, 4 } }, { yaw = FRONT, moments = { 1, 3 } } } },
}
local FIRST, SECOND = { 1, 2, 3, 4, 5, 6 }, { 7, 8, 9, 10, 11, 12 }
---@type yomp.SheetLayout
local LARGE = {
  width = WIDE.width, height = 400, moments = 12,
  lines = {
    { { yaw = SIDE, moments = FIRST } }, { { yaw = SIDE, moments = SECOND } },
    { { yaw = FRONT, moments = FIRST } }, { { yaw = FRONT, moments = SECOND } },
  },
}
local PAGE_WIDTH = 2 * MARGIN + 12 * (SMALL.width + GAP) - GAP
local CASES_ON_A_PAGE = 7
---Of large pages for one weapon. Each takes seconds, and a short filter can choose hundreds.
local MOST_CHOSEN = 20

---The pages of a layer, and the names of their cases. The first case of each action has a strip too.
local PAGES = {
  { "cycles", "idle", "walk forward", "jog forward", "sprint forward", "jog left 90", "jog right 135",
    "jog back" },
  { "aiming", "idle to aim idle", "aim walk forward", "aim jog forward", "aim jog left 90", "aim jog back",
    "aim crouch forward", "aim prone idle" },
  { "low", "idle to crouch idle", "crouch forward", "crouch left 90", "crouch back", "idle to prone idle",
    "prone forward", "prone idle to idle" },
  { "moves", "start jog forward", "stop jog forward", "reverse jog left 90", "turn idle right 90",
    "jump idle", "jump jog forward", "land idle from 4 m" },
  { "slopes", "stairs walk up", "stairs jog up", "stairs walk down", "stairs idle", "ramp walk up",
    "ramp idle" },
  { "swimming", "tread water", "swim forward", "dive" },
  { "climbing", "hang on wall", "climb up", "climb down", "climb right", "mantle high", "mantle low",
    "vault" },
}

---@class yomp.Strip A case, and how to frame it.
---@field case yomp.Case
---@field layout yomp.SheetLayout
---@field ticks integer
---@field low yomp.Vector The corners of the box that holds every pose, from the point that is followed.
---@field high yomp.Vector
---@field clips string[]

---@param case yomp.Case
---@return boolean
local function leaves_the_floor(case) return case.kind == "slope" or case.kind == "traversal" end

---The point that the camera keeps its place to. On the level it stays on the floor, so that a jump shows.
---@param hero yomp.Character
---@param case yomp.Case
---@return yomp.Vector
local function followed(hero, case)
  local at = hero.position
  return (leaves_the_floor(case) or case.kind == "land") and at or yomp.vector(at.x, 0, at.z)
end

---Plays a case through, to learn its length and its size.
---@param stage yomp.Stage
---@param case yomp.Case
---@param layout? yomp.SheetLayout
---@return yomp.Strip?
local function rehearse(stage, case, layout)
  local low, high, ticks = yomp.vector(0, 0, 0), yomp.vector(0, 0, 0), 0
  local clips, seen, playing_before, last_change = {}, {}, nil, 0
  -- A head may be half of a figure, and it has no joint at its top.
  stage:restart()
  local crown = stage.rules.body.height - stage.hero:joint("head").y
  local possible = stage:play(case, function(hero)
    ticks = ticks + 1
    local origin, joints = followed(hero, case), hero:pose().joints
    joints.crown = joints.head + { 0, crown, 0 }
    for _, at in pairs(joints) do
      for _, axis in ipairs { "x", "y", "z" } do
        local offset = at[axis] - origin[axis]
        low[axis], high[axis] = math.min(low[axis], offset), math.max(high[axis], offset)
      end
    end
    local playing_now = hero.state
    for _, playing in ipairs(hero:clips()) do
      playing_now = playing_now .. " " .. playing.clip
      if not seen[playing.clip] then
        clips[#clips + 1], seen[playing.clip] = playing.clip, true
      end
    end
    last_change = playing_before and playing_now ~= playing_before and ticks or last_change
    playing_before = playing_now
  end)
  if not possible then return nil end
  -- The pictures are not spent on the calm after a transition.
  if last_change > 0 and not leaves_the_floor(case) and not cases.is_steady(case) then ticks = last_change end
  local swims_level = case.kind == "traversal" and high.z - low.z > high.y - low.y
  layout = layout or (swims_level or high.y < LYING * stage.rules.body.height) and WIDE or SMALL
  return { case = case, layout = layout, ticks = ticks, low = low, high = high, clips = clips }
end

---@param layout yomp.SheetLayout
---@return integer pixels
local function height_of(layout) return LINE + #layout.lines * (layout.height + LINE) + LINE / 2 end

---Metres from the bottom of a strip's pictures to their top.
---@param stage yomp.Stage
---@param strip yomp.Strip
---@return number
local function span_of(stage, strip)
  local size, tall = strip.high - strip.low, stage.rules.body.height
  local across = (math.max(size.x, size.z) + ROOM * tall) * strip.layout.height / strip.layout.width
  return math.max(size.y + 1.5 * ROOM * tall, across, strip.layout == WIDE and 0 or LEAST_SPAN * tall)
end

---@param studio yomp.Studio
---@param stage yomp.Stage
---@param strip yomp.Strip
---@param moment integer
---@param top integer
---@param label string
local function shoot_moment(studio, stage, strip, moment, top, label)
  local layout, span, middle = strip.layout, span_of(stage, strip), (strip.low + strip.high) / 2
  middle.y = strip.low.y + span / 2 - ROOM * stage.rules.body.height
  for line, views in ipairs(layout.lines) do
    local x, y = MARGIN, top + (line - 1) * (layout.height + LINE)
    for _, view in ipairs(views) do
      local yaw = view.yaw == FRONT and leaves_the_floor(strip.case) and DOWNHILL or view.yaw
      for _, each in ipairs(view.moments) do
        if each == moment then
          studio:shoot(stage.world, stage.hero, {
            x = x, y = y, width = layout.width, height = layout.height,
            centre = followed(stage.hero, strip.case) + middle, yaw = yaw, pitch = PITCH, span = span,
          })
          studio:label(x, y + layout.height, label)
        end
        x = x + layout.width + GAP
      end
    end
  end
end

---@param studio yomp.Studio
---@param stage yomp.Stage
---@param strip yomp.Strip
---@param top integer
local function shoot_strip(studio, stage, strip, top)
  studio:label(MARGIN, top, ("%s   [%s]"):format(strip.case.name, table.concat(strip.clips, " ")))
  local tick, moment, moments = 0, 1, strip.layout.moments
  stage:play(strip.case, function(hero)
    tick = tick + 1
    local seconds, length = stage:seconds_at(tick), stage:seconds_at(strip.ticks)
    while moment <= moments and seconds >= length * (moment - 1) / moments do
      shoot_moment(studio, stage, strip, moment, top + LINE, ("%.2f %s"):format(seconds, hero.state))
      moment = moment + 1
    end
  end)
end

---@class yomp.Page
---@field name string
---@field strips yomp.Strip[]

---@param stage yomp.Stage
---@param all yomp.Case[]
---@return yomp.Page[]
local function usual_pages(stage, all)
  local pages, named, actions, shown = {}, {}, {}, {}
  for _, case in ipairs(all) do
    named[case.name] = case
    if (case.kind == "action" or case.kind == "swap") and not shown[case.row] then
      actions[#actions + 1], shown[case.row] = case.name, true
    end
  end
  for _, wanted in ipairs { { "actions", unpack(actions) }, unpack(PAGES) } do
    local count = 0
    for index = 2, #wanted do
      local strip = named[wanted[index]] and rehearse(stage, named[wanted[index]])
      if strip then
        if count % CASES_ON_A_PAGE == 0 then
          local name = count == 0 and wanted[1] or ("%s %d"):format(wanted[1], count / CASES_ON_A_PAGE + 1)
          pages[#pages + 1] = { name = name, strips = {} }
        end
        table.insert(pages[#pages].strips, strip)
        count = count + 1
      end
    end
  end
  return pages
end

---A page of the usual ones by its name, or else a large page for each case that the filter chooses.
---@param stage yomp.Stage
---@param all yomp.Case[]
---@param filter string
---@return yomp.Page[]
local function chosen_pages(stage, all, filter)
  local pages = {}
  for _, page in ipairs(usual_pages(stage, all)) do
    if page.name:match "^%a+" == filter then pages[#pages + 1] = page end
  end
  local chosen = pages[1] and {} or audit.choose(all, filter)
  if #chosen > MOST_CHOSEN then
    local problem = "'%s' chooses %d cases, and the limit for sheets is %d; name one, such as '%s'"
    error(problem:format(filter, #chosen, MOST_CHOSEN, chosen[1].name), 0)
  end
  for _, case in ipairs(chosen) do
    local strip = rehearse(stage, case, LARGE)
    pages[#pages + 1] = strip and { name = case.name, strips = { strip } }
  end
  return pages
end

---@param studio yomp.Studio
---@param stage yomp.Stage
---@param page yomp.Page
---@param title string
---@param path string
local function draw_page(studio, stage, page, title, path)
  local tops, bottom = {}, MARGIN + 2 * LINE + LINE / 2
  for index, strip in ipairs(page.strips) do
    tops[index], bottom = bottom, bottom + height_of(strip.layout)
  end
  studio:begin(PAGE_WIDTH, bottom, LINE)
  studio:label(MARGIN, MARGIN, title, true)
  for index, strip in ipairs(page.strips) do
    shoot_strip(studio, stage, strip, tops[index])
  end
  studio:write(path)
end

---A profile may be given by its path, and a name may hold anything.
---@param name string
---@return string
local function fit_for_a_file(name)
  return (name:gsub("^.*/", ""):gsub("%.lua$", ""):gsub("[^%w_.\128-\255]+", "_"))
end

---@param studio yomp.Studio
---@param options yomp.AuditOptions With the character by name.
---@param folder string
---@param written fun(path: string) Hears of each file.
function sheets.draw(studio, options, folder, written)
  local character = options.character --[[@as string]]
  for _, weapon in ipairs(options.weapons) do
    local stage = Stage.open(character, weapon, options.dir, traversals.MAP)
    local all = cases.list(stage, audit.partners(weapon, options.weapons), 1)
    for _, more in ipairs { cases.on_slopes(), traversals.cases() } do
      for _, case in ipairs(more) do
        all[#all + 1] = case
      end
    end
    local pages = options.filter and chosen_pages(stage, all, options.filter) or usual_pages(stage, all)
    local prefix = fit_for_a_file(character) .. "-" .. fit_for_a_file(weapon)
    for _, page in ipairs(pages) do
      local path = files.join(folder, ("%s-%s.png"):format(prefix, fit_for_a_file(page.name)))
      draw_page(studio, stage, page, ("%s, %s: %s"):format(character, weapon, page.name), path)
      written(path)
    end
    stage:close()
  end
end

return sheets
