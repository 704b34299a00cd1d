// Conditions, and whole Lua files: scanned, run, edited, and read as a weapon and as a map.
#include "asset/map.h"
#include "base/hash.h"
#include "lua/rewrite.h"
#include "lua/sandbox.h"
#include "rules/facts.h"
#include "targets.h"

#include <luajit.h>
#include <lualib.h>
#include <math.h>

enum { MOST_CELLS = 1024, SITUATIONS = 16 };

static yomp_version character;

/// What one input is compiled in.
typedef struct bench {
    yomp_arena arena;
    yomp_names names;
    yomp_error error;
} bench;

static yomp_reader reader_on(bench *work) {
    work->error.message[0] = '\0';
    return (yomp_reader){&work->arena, &work->names, .error = &work->error};
}

static void clear(bench *work) {
    yomp_arena_free(&work->arena);
    yomp_names_free(&work->names);
}

/// As little as gives each kind of name something to stand for, since every input compiles it.
static void read_character_profile(void) {
    const char *text =
        "return { vars = { stamina = { start = 9 }, wounds = {} }, gates = { sprint = 'moving' }, "
        "states = { idle = {} } }";
    yomp_error error;
    require(character.table || yomp_version_read(&character, "character", text, &error), &error);
}

static const yomp_kit *compile_weapon(bench *work, const yomp_value *weapon) {
    yomp_reader reader = reader_on(work);
    const yomp_kit *kit = yomp_compile_kit(&reader, (yomp_profile){"plain", "plain", character.table, 0},
                                           (yomp_profile){"club", "club", weapon, 0});
    return explained(kit, &work->error) ? kit : NULL;
}

// ---- Conditions

static void prepare_conditions(void) {
    read_character_profile();
    yomp_text lines = read_whole("tests/fuzz/seeds/conditions.txt");
    for (const char *line = lines.bytes; *line; line += strcspn(line, "\n") + 1)
        add_seed(line, strcspn(line, "\n"));
    yomp_text_free(&lines);
}

static double measure(const yomp_facts *facts, yomp_fact fact) {
    return (double)(facts->bits[YOMP_HELD] >> fact % 60 & 3);
}

static const char *word(const yomp_facts *facts, yomp_fact fact) {
    (void)facts, (void)fact;
    return "word";
}

/// The shortcuts that a condition is compiled to must agree with its terms, and so must its explanation.
static void evaluate(const yomp_kit *kit, const yomp_expression *expression, bool is_condition) {
    static const double values[] = {0, 1, -1, 2, 3, 0.5, 10, 50, 100};
    static double cells[MOST_CELLS];
    yomp_facts facts = {kit, &kit->tuning, &(yomp_oracle){measure, word, NULL}, .cells = {cells, cells}};
    dice dice = {1};
    yomp_text text = {0};
    for (int i = 0; i < SITUATIONS; i++) {
        for (int bits = 0; bits < YOMP_BIT_WORDS; bits++)
            facts.bits[bits] = yomp_mix(dice.state + (uint64_t)bits);
        for (int cell = 0; cell < kit->spaces[YOMP_CHARACTER_CELLS].count; cell++)
            cells[cell] = values[roll_index(&dice, YOMP_COUNT(values))];
        promise(fabs(yomp_evaluate(expression, &facts, -1, 1)) <= 1);
        if (!is_condition)
            continue;
        bool holds = yomp_holds(expression, &facts);
        promise(holds == (yomp_evaluate_term(expression->root, &facts) != 0));
        promise(holds == !yomp_failing_part(expression, &facts));
    }
    if (is_condition)
        yomp_explain_condition(expression, &facts, &text);
    yomp_text_free(&text);
}

static yomp_value table_around(const char *key, const yomp_value *child) {
    return (yomp_value){key, child->source, 1, YOMP_TABLE, .children = child, .entry_count = 1};
}

static bool run_condition(const char *bytes, size_t size) {
    char *text = memcpy(allocate(size + 1, 1), bytes, size);
    bench work = {0};
    yomp_value when = {"when", character.table->source, 1, YOMP_STRING, .string = text};
    yomp_value trigger = table_around("a", &when), group = table_around("modifiers", &trigger);
    yomp_value weapon = table_around(NULL, &group);
    const yomp_kit *kit = compile_weapon(&work, &weapon);
    if (kit && kit->modifiers.items[0].when)
        evaluate(kit, kit->modifiers.items[0].when, true);

    yomp_value stamina = when, cost = table_around("cost", &stamina);
    stamina.key = "stamina";
    group = table_around("jump", &cost);
    if (!kit && (kit = compile_weapon(&work, &weapon)))
        evaluate(kit, kit->tuning.jump.cost.items[0].value, false);
    clear(&work);
    free(text);
    return kit;
}

const fuzz_target condition_target = {"condition", prepare_conditions, run_condition, 3000};

// ---- Lua files

/// The scanner is Lua, so libFuzzer is told of its steps from line to line through this section.
__attribute__((used, section("__libfuzzer_extra_counters"))) static uint8_t steps_taken[1 << 12];

static void count_step(lua_State *lua, lua_Debug *frame) {
    (void)lua;
    static int last;
    steps_taken[(size_t)(last * 61 + frame->currentline) % sizeof steps_taken] = 1;
    last = frame->currentline;
}

/// Lua's own parser is the judge. What it takes, the scanner refuses with a line, or else rewrites on the
/// same lines as something that it takes too, unless the added calls pass one of its limits.
static const char SCAN[] =
    "local scan = require 'yomp.sandbox.scan'\n"
    "local function breaks(text) return (text:gsub('[^\\r\\n]', '')) end\n"
    "return function(text)\n"
    "  if not load(text, '=', 't') then return false end\n"
    "  local done, result = pcall(scan, text)\n"
    "  if not done then return not assert(result:find '^profile:%d+: ', result) end\n"
    "  assert(breaks(result) == breaks(text), 'the lines have moved')\n"
    "  local chunk, problem = load(result, '=', 't')\n"
    "  return assert(chunk or problem:find 'too many' or problem:find 'too complex', problem)\n"
    "end";

static lua_State *judge;

static void prepare_profiles(void) {
    read_character_profile();
    judge = luaL_newstate();
    luaL_openlibs(judge);
    luaJIT_setmode(judge, 0, LUAJIT_MODE_ENGINE | LUAJIT_MODE_OFF);
    yomp_preload_stock(judge);
    promise(luaL_dostring(judge, SCAN) == 0);
    lua_sethook(judge, count_step, LUA_MASKLINE, 0);
    const char *paths[] = {"tests/fuzz/seeds/awkward.lua", FIXTURES "/profiles/weapons/blaster.lua",
                           FIXTURES "/profiles/weapons/club.lua", FIXTURES "/maps/workshop.lua",
                           "profiles/weapons/knife.lua"};
    for (int i = 0; i < YOMP_COUNT(paths); i++)
        add_seed_file(paths[i]);
}

static bool scans(const char *text) {
    lua_pushvalue(judge, 1);
    lua_pushstring(judge, text);
    if (lua_pcall(judge, 1, 1, 0) != 0)
        promise(!fprintf(stderr, "%s\n", lua_tostring(judge, -1)));
    bool scanned = lua_toboolean(judge, -1);
    lua_settop(judge, 1);
    return scanned;
}

static bool open_any_model(void *context, const yomp_value *file, yomp_model *model, yomp_error *error) {
    (void)context, (void)file;
    return yomp_model_add_marker(model, (yomp_model_marker){.name = "flag"}) || yomp_out_of_memory(error);
}

static void use_version(yomp_version *version, bench *work) {
    yomp_level level = {0};
    if (version->table->item_count)
        explained(yomp_read_map(&(yomp_map_reader){reader_on(work), .open_model = open_any_model},
                                version->table, &level),
                  &work->error);
    else
        compile_weapon(work, version->table);
    yomp_level_free(&level);
    // An edit runs the file twice more, so only some get one.
    work->error.message[0] = '\0';
    if (version->text.size % 8 == 0)
        explained(yomp_version_set(version, "speed.jog", "7", NULL, &work->error), &work->error);
}

static bool run_profile(const char *bytes, size_t size) {
    yomp_text text = {0};
    yomp_text_add(&text, bytes, size);
    yomp_version version = {0};
    bench work = {0};
    bool read =
        explained(yomp_text_decode(&text, "profile", &work.error), &work.error) &&
        scans(yomp_text_string(&text)) &&
        explained(yomp_version_read(&version, "profile", yomp_text_string(&text), &work.error), &work.error);
    if (read)
        use_version(&version, &work);
    yomp_version_free(&version);
    yomp_text_free(&text);
    clear(&work);
    return read;
}

const fuzz_target profile_target = {"profile", prepare_profiles, run_profile, 400};
