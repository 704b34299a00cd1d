// Pictures of the playground as it plays: one, a strip, or an animation.
#ifndef YOMP_VIEW_FILM_H
#define YOMP_VIEW_FILM_H

#include "view/playground.h"

/// Needs an OpenGL context. The file is written whole or not at all.
bool yomp_shoot_film(yomp_playground *playground, const yomp_view_def *view, const yomp_film_def *film,
                     yomp_error *error);

#endif
