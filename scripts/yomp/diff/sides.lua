-- The two folders that are compared. A git revision is written out to a temporary one, through an index of
-- its own, so the user's work tree and index are never touched.

local core = require "yomp.core"
local quote = require("yomp.markup").shell

local sides = {}

---@class yomp.Side
---@field label string
---@field dir string

---@param script string
---@return boolean succeeded
---@return string printed
local function shell(script)
  local pipe = assert(io.popen(("(%s) 2>&1 </dev/null; printf '\\n%%d' $?"):format(script)))
  local printed, status = pipe:read "*a":match "^(.-)\n*\n(%d+)$"
  pipe:close()
  return status == "0", printed or ""
end

---Calls `use` with a new folder, which is removed afterwards whatever happens.
---@generic T
---@param use fun(folder: string): T
---@return T
function sides.with_scratch(use)
  local made, folder = shell 'mktemp -d "${TMPDIR:-/tmp}/yomp-diff.XXXXXX"'
  if not made then error("cannot make a temporary folder: " .. folder, 0) end
  -- A signal runs no Lua, but it closes this pipe, and the shell that waits on it is deaf to signals.
  local sweeper = assert(io.popen("trap '' HUP INT QUIT TERM; read -r _; rm -rf -- " .. quote(folder), "w"))
  local finished, result = pcall(use, core.real_path(folder))
  sweeper:write "\n"
  sweeper:close()
  if not finished then error(result, 0) end
  return result
end

---@param dir string
---@param arguments string
---@return boolean succeeded
---@return string printed
local function git(dir, arguments) return shell(("git -C %s %s"):format(quote(dir), arguments)) end

---@param dir string
---@param revision string
---@return string commit
local function commit_of(dir, revision)
  local in_git, objection = git(dir, "rev-parse --show-toplevel")
  local wanted = quote(revision .. "^{commit}")
  local found, commit = git(dir, "rev-parse --quiet --verify --end-of-options " .. wanted)
  if in_git and found then return commit:match "%x+$" end
  if not in_git then
    error(("'%s' is no folder, and git cannot look for such a revision: %s"):format(revision, objection), 0)
  end
  if revision == "HEAD" then error("there is no commit to compare with yet: commit, or name a folder", 0) end
  local names = { "HEAD" }
  for name in select(2, git(dir, "for-each-ref --format='%(refname:short)'")):gmatch "[^\n]+" do
    names[#names + 1] = name
  end
  error(("'%s' is neither a folder nor a git revision%s"):format(revision, core.hint(revision, names)), 0)
end

---A folder that the revision lacks comes out empty.
---@param dir string
---@param commit string
---@param target string
local function write_out(dir, commit, target)
  local _, prefix = git(dir, "rev-parse --show-prefix")
  local _, top = git(dir, "rev-parse --show-toplevel")
  local tree, steps = quote(commit .. ":" .. prefix), { "mkdir " .. quote(target) }
  local apart = ("GIT_INDEX_FILE=%s git -C %s -c core.splitIndex=false -c core.sparseCheckout=false "):format(
    quote(target .. ".index"),
    quote(top)
  )
  if git(top, "cat-file -e " .. tree) then
    steps[2] = apart .. "read-tree " .. tree
    steps[3] = apart .. "checkout-index --all --prefix=" .. quote(target .. "/")
  end
  local written, objection = shell(table.concat(steps, " && "))
  if not written then error(("cannot read the revision %s: %s"):format(commit, objection), 0) end
end

---@param name string A folder, or else a revision of the repository that holds `dir`.
---@param dir string
---@param target string Where to write a revision.
---@return yomp.Side
local function open(name, dir, target)
  if core.path_kind(name) == "folder" then return { label = name, dir = name } end
  write_out(dir, commit_of(dir, name), target)
  return { label = name, dir = target }
end

---@param arguments string[] None, OLD, OLD NEW, OLD..NEW, or OLD...NEW for their common ancestor and NEW.
---@param dir string The user's folder.
---@param scratch string
---@return yomp.Side old
---@return yomp.Side new
function sides.open(arguments, dir, scratch)
  local old, new, label = arguments[1] or "HEAD", arguments[2], nil
  local from, dots, to = old:match "^(.-)(%.%.%.?)(.*)$"
  if dots and not new and not core.path_kind(old) and from ~= "" and not to:find "^/" then
    old, new = from, to == "" and "HEAD" or to
    if dots == "..." then
      local related, base = git(dir, ("merge-base %s %s"):format(commit_of(dir, old), commit_of(dir, new)))
      if not related then error(("'%s' and '%s' have no common ancestor"):format(old, new), 0) end
      old, label = base, ("%s at %s"):format(old, base:sub(1, 7))
    end
  end
  local before = open(old, dir, scratch .. "/old")
  before.label = label or before.label
  if new then return before, open(new, dir, scratch .. "/new") end
  return before, { label = dir == "." and "this folder" or dir, dir = dir }
end

---Takes a side's folder off the paths in a message, so that the two can be compared.
---@param side yomp.Side
---@param message any
---@return string
function sides.relative(side, message)
  local text = tostring(message):gsub("^<stock>/scripts/[^:]*:%d+: ", "")
  local prefix = side.dir:gsub("/+$", ""):gsub("%p", "%%%0") .. "/"
  return side.dir == "." and text or ("\n" .. text):gsub("([%s('\"])" .. prefix, "%1"):sub(2)
end

return sides
