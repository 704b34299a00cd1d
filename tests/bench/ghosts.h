// How soon after a reload the ghosts are there, and what the timeline costs.
#ifndef YOMP_BENCH_GHOSTS_H
#define YOMP_BENCH_GHOSTS_H

/// Prints the least of that many runs.
void time_ghosts(int runs);

#endif
