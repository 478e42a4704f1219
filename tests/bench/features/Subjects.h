#pragma once

#include "bench/features/Sheet.h"

/// Each sets up its own input, `scale` times the usual size, and times the commands that work on it.
namespace lockscope::bench {

void timeOddNames(Sheet& sheet, int scale);
void timeManyReaders(Sheet& sheet, int scale);
void timeManyWaiters(Sheet& sheet, int scale);
void timeWideMultiLocks(Sheet& sheet, int scale);
void timeDistantServer(Sheet& sheet, int scale);
void timeCluster(Sheet& sheet, int scale);
void timeHistory(Sheet& sheet, int scale);
void timeSavedRuns(Sheet& sheet, int scale);

} // namespace lockscope::bench
