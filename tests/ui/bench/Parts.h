#pragma once

#include "lockscope/base/Time.h"

/// Each part starts a server and a window of its own, prints its figures, and yields whether they are within limits.
namespace lockscope::testing {

struct Sizes {
    int keys = 0;
    int locks = 0;
    Duration phase{};
    Duration churn{};
    Duration idle{};
    Duration run{};
    Duration recorded{};
    Duration watch{};
};

/// From starting the program until its window is painted, and until the sandbox's locks are.
bool measureStart(const Sizes& sizes);
/// The processor time of a program that nobody touches.
bool measureIdling(const Sizes& sizes);
/// The same, and its memory over time, while it watches five servers.
bool measureWatching(const Sizes& sizes);
/// The time of a scrape of `watch --listen` on a long table's locks.
bool measureScraping(const Sizes& sizes);
/// The size of a long recording, and the waits and stalls in opening it and dragging through it.
bool measureRecording(const Sizes& sizes);
/// From connecting until the locks with waiters are painted, among many other keys.
bool measureFirstLocks(const Sizes& sizes);
/// The memory used while locks come and go, each under a new name.
bool measureChurn(const Sizes& sizes);
/// Stalls and memory while a user works through a long table.
bool measureLongTable(const Sizes& sizes);
/// The same with 50,000 locks that all have waiters, and after a FLUSHALL.
bool measureManyWaiters(const Sizes& sizes);
/// Stalls while 1,000 contenders run and 10,000 locks are listed.
bool measureUnderLoad(const Sizes& sizes);
/// Stalls and waits on the inputs that `scripts/bench features` gives the command line, at their larger size.
bool measureAwkwardInputs(const Sizes& sizes);

} // namespace lockscope::testing
