// What a full server costs: its time, each client's bandwidth, and a client's rollback.
#ifndef YOMP_BENCH_MULTIPLAYER_H
#define YOMP_BENCH_MULTIPLAYER_H

/// Prints the least time of that many runs, and the most bytes.
void time_multiplayer(int runs);

#endif
