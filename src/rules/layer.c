// A profile's layer and its weapon's model: their field tables, and what a layer's keys and names mean.
#include "rules/compiler.h"

#include <stdio.h>
#include <string.h>

#define DIRECTION_MARK "{dir}"

static const char *const parts[] = {"slot", "full", "upper", "left_arm", "right_arm", NULL};
static const char *const fits[] = {"time", "water", "wall", "ledge", NULL};
static const char *const hands[] = {"right", "left", NULL};
/// The names that the engine asks a layer for, besides states and gaits.
static const char *const engine_names[] = {"idle", "fidget", "down", "up", "raise", "lower", "offset", NULL};

static void check_directions(yomp_reader *reader, const yomp_value *table, void *out) {
    const yomp_value *given = ((const yomp_layer_entry *)out)->directions;
    (void)table;
    if (!given)
        return;
    bool sound =
        given->type == YOMP_NUMBER && (given->number == 1 || given->number == 4 || given->number == 8);
    if (given->type == YOMP_TABLE) {
        sound = given->item_count && !given->entry_count;
        for (int i = 0; i < given->item_count; i++)
            sound &= given->children[i].type == YOMP_STRING || given->children[i].type == YOMP_NUMBER;
    }
    if (!sound)
        yomp_fault(reader, given, "%s.directions must be 1, 4 or 8, or a list of words", reader->place);
}

// clang-format off
#define RECORD yomp_layer_entry
static const yomp_field layer_fields[] = {
    {YOMP_FIELD(clips, texts, "Names of clips, with `{dir}` for each direction. Without it, the key is the name."), .high = YOMP_MAX_ENTRY_CLIPS},
    {YOMP_FIELD(directions, raw, "What `{dir}` stands for: 1 (f), 4 (f, r, b, l), 8 (also fr, br, bl, fl), or a list of words.")},
    {YOMP_FIELD(loop, flag, "It repeats, where it would otherwise play once.")},
    {YOMP_FIELD(arc, flag, "For `jump`: the clip is the whole flight, with the apex in the middle.")},
    {YOMP_FIELD(fit, choice, "For a state of your own: what its clips are fitted to. In `water` or on a `wall`, the first is the one at rest."), .choices = fits},
    {YOMP_FIELD(body, choice, "For an action: the part that plays it."), .choices = parts},
    {YOMP_FIELD(additive, flag, "For an action: its movement since its first frame is added to the pose.")},
    {YOMP_FIELD(blend, float, "For an action: time to blend in."), .unit = "s", YOMP_RANGE(0.2, 0, 10)},
    {0}};
const yomp_record yomp_layer_record = {"layer entry", sizeof(RECORD), layer_fields, check_directions};
#undef RECORD

#define RECORD yomp_weapon_model
static const yomp_field model_fields[] = {
    {YOMP_FIELD(node, text, "The node to draw, with its barrel along -Z and its handle at the origin.")},
    {YOMP_FIELD(file, text, "The glTF or GLB file that has it, relative to this one; the rig's without it.")},
    {YOMP_FIELD(hand, choice, "The one that holds it."), .choices = hands},
    {YOMP_FIELD(grip, vector, "Where the other wrist is held: right, up and back of the handle. Zero leaves it free."), .unit = "m", YOMP_RANGE(0, -10, 10)},
    {YOMP_FIELD(tip, vector, "Of its barrel or blade, in the same frame."), .unit = "m", YOMP_RANGE(0, -10, 10)},
    {YOMP_FIELD(holster, text, "The rig's socket that it is worn at. Without it, it is seen only in hand.")},
    {0}};
const yomp_record yomp_model_record = {"model", sizeof(RECORD), model_fields, NULL};
// clang-format on

/// Moves past `word` and an underscore, or past `word` if that is all.
static bool skip_word(const char **key, const char *word) {
    size_t length = strlen(word);
    if (strncmp(*key, word, length) != 0 || ((*key)[length] != '_' && (*key)[length]))
        return false;
    *key += length + ((*key)[length] == '_');
    return true;
}

static void read_key(yomp_layer_entry *entry) {
    const char *name = entry->origin.name;
    entry->aimed = strcmp(name, "aim") != 0 && skip_word(&name, "aim");
    for (int stance = YOMP_CROUCH; stance < YOMP_STANCES && !entry->stance; stance++)
        entry->stance = skip_word(&name, yomp_stance_names[stance]) ? stance : YOMP_STAND;
    entry->name = *name ? name : yomp_gait_names[YOMP_WALK];
}

static bool is_asked_for(const yomp_kit *kit, const char *name, yomp_guess *guess) {
    for (int i = 0; i < kit->actions.count; i++)
        for (int phase = 0; phase < kit->actions.items[i].phases.count; phase++) {
            const yomp_value *clip = kit->actions.items[i].phases.items[phase].clip;
            if (clip && strcmp(clip->string, name) == 0)
                return true;
            if (clip)
                yomp_guess_offer(guess, clip->string);
        }
    return yomp_find_in(kit, YOMP_STATES, name, guess) >= 0 ||
           yomp_find_name(yomp_gait_names, name, guess) >= 0 ||
           yomp_find_name(engine_names, name, guess) >= 0 ||
           yomp_find_in(kit, YOMP_ACTIONS, name, guess) >= 0;
}

/// An inherited entry may be for an action or a state that has since been removed.
static void check_key(yomp_compiler *compiler, const yomp_layer_entry *entry, const yomp_value *written) {
    const yomp_value *profile = entry->of_weapon ? compiler->weapon : compiler->character;
    yomp_guess guess = {.wrong = entry->name};
    if (written->source != profile->source || is_asked_for(compiler->kit, entry->name, &guess))
        return;
    yomp_find_name(yomp_stance_names + 1, entry->name, &guess);
    // Nor can a character know every weapon's actions, nor a weapon every character's.
    if (guess.best[0] && guess.distance <= (strlen(entry->name) > 5 ? 2 : 1))
        yomp_fault(&compiler->reader, written, "unknown key '%s' in layer (did you mean '%.*s%s'?)",
                   written->key, (int)(strlen(written->key) - strlen(entry->name)), written->key, guess.best);
}

static int count_directions(const yomp_value *directions) {
    if (!directions)
        return 1;
    return directions->type == YOMP_NUMBER ? (int)directions->number : directions->item_count;
}

static void write_direction(const yomp_value *directions, int index, yomp_text *text) {
    static const char *const compass[] = {"f", "fr", "r", "br", "b", "bl", "l", "fl"};
    if (!directions || directions->type == YOMP_NUMBER)
        yomp_text_print(text, "%s", compass[index * YOMP_COUNT(compass) / count_directions(directions)]);
    else if (directions->children[index].type == YOMP_STRING)
        yomp_text_print(text, "%s", directions->children[index].string);
    else
        yomp_text_print(text, "%d", (int)clamp_double(directions->children[index].number, -1e6, 1e6));
}

static void add_names(yomp_reader *reader, yomp_layer_entry *entry, yomp_value pattern) {
    const char *whole = pattern.string, *mark = strstr(whole, DIRECTION_MARK);
    for (int i = 0; i < (mark ? count_directions(entry->directions) : 1) && !reader->failed; i++) {
        if (entry->names.count == YOMP_MAX_ENTRY_CLIPS) {
            yomp_fault(reader, &pattern, "layer.%s has more than the limit of %d clips", entry->origin.name,
                       YOMP_MAX_ENTRY_CLIPS);
            return;
        }
        if (mark) {
            yomp_text name = {0};
            const char *rest = whole;
            for (const char *next; (next = strstr(rest, DIRECTION_MARK));
                 rest = next + strlen(DIRECTION_MARK)) {
                yomp_text_add(&name, rest, (size_t)(next - rest));
                write_direction(entry->directions, i, &name);
            }
            yomp_text_print(&name, "%s", rest);
            pattern.string = yomp_reader_name(reader, yomp_text_whole(&name));
            yomp_text_free(&name);
        }
        entry->names.items[entry->names.count++] = pattern;
    }
}

static void spell_names(yomp_reader *reader, yomp_layer_entry *entry, const yomp_value *written) {
    const yomp_value own = {written->key, written->source, written->line, YOMP_STRING,
                            .string = written->key};
    int patterns = entry->clips ? entry->clips->item_count : 1;
    size_t most = (size_t)patterns * (size_t)count_directions(entry->directions);
    entry->names.items =
        yomp_reader_take(reader, most < YOMP_MAX_ENTRY_CLIPS ? most : YOMP_MAX_ENTRY_CLIPS, sizeof own);
    if (!patterns)
        yomp_fault(reader, written, "layer.%s needs at least one clip", written->key);
    for (int i = 0; i < patterns; i++)
        add_names(reader, entry, entry->clips ? entry->clips->children[i] : own);
    const yomp_value *directions = yomp_entry(written, "directions"), *clips = yomp_entry(written, "clips");
    bool inherited = directions && clips && directions->source != clips->source;
    if (directions && !inherited && count_directions(directions) > 1 && entry->names.count == patterns)
        yomp_fault(reader, directions,
                   "layer.%s has directions, but no " DIRECTION_MARK " in its clips' names", written->key);
}

void yomp_complete_layer(yomp_compiler *compiler) {
    yomp_reader *reader = &compiler->reader;
    const yomp_kit *kit = compiler->kit;
    if (yomp_entry(compiler->weapon, "rig"))
        yomp_fault(reader, yomp_entry(compiler->weapon, "rig"),
                   "a rig belongs to a character, not to a weapon");
    if (kit->rig && kit->rig->type != YOMP_STRING && !yomp_is_false(kit->rig))
        yomp_fault(reader, kit->rig, "rig must be a name in quotes, or false");
    for (yomp_layer_entry *entry = kit->layer.items;
         !reader->failed && entry < kit->layer.items + kit->layer.count; entry++) {
        const yomp_value *written = yomp_entry(yomp_entry(compiler->weapon, "layer"), entry->origin.name);
        // A weapon's entry takes nothing from the character's.
        if (written) {
            *entry = (yomp_layer_entry){entry->origin, .of_weapon = true};
            yomp_read_record(reader, &yomp_layer_record, written, entry);
        } else {
            written = yomp_entry(yomp_entry(compiler->table, "layer"), entry->origin.name);
        }
        if (!entry->origin.name[0])
            yomp_fault(reader, written, "a key in layer cannot be empty");
        read_key(entry);
        check_key(compiler, entry, written);
        spell_names(reader, entry, written);
    }
}
