-- The page that `yomp diff` writes, as Chromium lays it out.
local in_folder = require("tests.scenarios.scratch_folder").scenario
local planted = require "tests.scenarios.bench.planted"

-- The page forbids scripts, so this runs in a copy without that line. Its findings become the title.
local PROBE = [[
<script>
  const all = (query, within = document) => [...within.querySelectorAll(query)];
  const lines = all(".charts path.old, .charts path.new");
  const inside = (a, b) => a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
  const speed = all('svg[aria-label^="Speed"]')[0];
  const [old, now] = ["old", "new"].map((side) => speed.querySelector("path." + side));
  document.title = [
    "name=" + all("details summary")[1].textContent,
    "foreign=" + (all("img, link, iframe").length + performance.getEntriesByType("resource").length),
    "spills=" + (document.documentElement.scrollWidth > innerWidth),
    "lines=" + lines.length,
    "clipped=" + lines.filter((line) =>
      !inside(line.getBoundingClientRect(), line.closest("svg").getBoundingClientRect())).length,
    "told_apart=" + (getComputedStyle(old).stroke != getComputedStyle(now).stroke),
    "ratio=" + (now.getBBox().height / old.getBBox().height).toFixed(2),
  ].join(";");
</script>
]]

-- Chromium refuses to start as root with its sandbox.
local BROWSE = [[
  chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync $([ "$(id -u)" != 0 ] || echo --no-sandbox) \
    --user-data-dir=../browser --window-size=%d,900 --dump-dom "file://$PWD/probed.html"]]

in_folder("the page draws both sides to scale, loads nothing, and fits a narrow window", function(t, folder)
  planted.write(folder)
  t:equal(folder:yomp "diff old new --html page.html --character survivor --weapon unarmed --map gym", 0)
  local page, removed = folder:read("page.html"):gsub('<meta http%-equiv="Content%-Security[^>]*>', "")
  t:equal(removed, 1)
  folder:write("probed.html", page .. PROBE)
  for _, width in ipairs { 1280, 500 } do
    local status, dom, errors = folder:shell(BROWSE:format(width))
    t:equal(status, 0, errors)
    local title = dom:match "<title>(.-)</title>":gsub("&(%a+);", { lt = "<", gt = ">", amp = "&" })
    -- Two lines on each of five charts of figures, and on three each of a scenario and a route.
    local wanted = "name=%s;foreign=0;spills=false;lines=22;clipped=0;told_apart=true;ratio=0.90"
    t:equal(title, wanted:format(planted.NAME))
  end
end)
