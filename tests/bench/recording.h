// Ten minutes of one player: recorded, verified and sought.
#ifndef YOMP_BENCH_RECORDING_H
#define YOMP_BENCH_RECORDING_H

/// Prints the least of the runs.
void time_recording(int runs);

#endif
