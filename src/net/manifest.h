// The files that a world's rules were made from, for a server to state and a client to match. Files are the
// loader's business, so lua/manifest.c defines these.
#ifndef YOMP_NET_MANIFEST_H
#define YOMP_NET_MANIFEST_H

#include "net/wire.h"

/// Whether the world's folder or the stock has a profile of that name.
bool yomp_offers(const yomp_world *world, yomp_content_kind kind, const char *name, yomp_error *error);
/// Compiles every sound weapon for a character, so that players can choose among them.
void yomp_load_every_weapon(yomp_world *world, const char *character_id);

/// Changes whenever the kits that a manifest would list do, under one generation of rules.
uint64_t yomp_digest_of_kits(const yomp_world *world);
void yomp_put_manifest(yomp_world *world, bool with_text, yomp_text *out);
/// Brings the world to the manifest's rules, from its own files or with `takes_text` from the manifest's. The
/// error names the first file that differs.
bool yomp_match_manifest(yomp_world *world, yomp_bytes manifest, bool takes_text, yomp_error *error);

#endif
