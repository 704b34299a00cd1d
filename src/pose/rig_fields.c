// The field table of a rig's profile.
#include "pose/rig.h"

// clang-format off
#define RECORD yomp_socket_def
static const yomp_field socket_fields[] = {
    {YOMP_FIELD(bone, text, "A role or a node."), .required = true},
    {YOMP_FIELD(at, vector, "From that bone in the T-pose, on a figure 1.8 m tall: right, up and back."), .unit = "m", YOMP_RANGE(0, -10, 10)},
    {YOMP_FIELD(rotate, vector, "About X, then Y, then Z."), .unit = "degrees", YOMP_RANGE(0, -360, 360)},
    {0}};
static const yomp_record socket_record = {"socket", sizeof(RECORD), socket_fields, NULL};
#undef RECORD

#define RECORD yomp_rig_def
static const yomp_field rig_fields[] = {
    {YOMP_FIELD(extends, string, "The rig to start from.")},
    {YOMP_FIELD(model, text, "A glTF or GLB file, relative to this one."), .required = true},
    {YOMP_FIELD(clip_files, texts, "More files with clips for the same bones."), .high = YOMP_MAX_CLIP_FILES},
    {YOMP_FIELD(fallback, text, "The rig whose clips, sockets and weapon models fill this one's gaps.")},
    {YOMP_FIELD(bones, glossary, "The node that has each role. Without an entry, that is the node of the role's own name.")},
    {YOMP_FIELD(hide, texts, "Nodes that are not drawn, with all that hangs from them."), .high = YOMP_MAX_JOINTS},
    {YOMP_FIELD(clips, glossary, "For a clip that layers ask for, the one of this rig to play.")},
    {YOMP_FIELD(twins, glossary, "For a clip that runs on the spot, its twin with root motion, if that is not named as it is with `RM` added.")},
    {YOMP_FIELD(sockets, named, "Where weapons go: `hand_l`, `hand_r`, and any holsters."), .record = &socket_record, .high = YOMP_MAX_JOINTS},
    {YOMP_FIELD(height, float, "In the file's units, where a hat would mislead. Measured without it."), YOMP_RANGE(0, 0, 1e6)},
    {0}};
// clang-format on

const yomp_record yomp_rig_record = {"rig", sizeof(RECORD), rig_fields, NULL};
