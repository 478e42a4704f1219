#pragma once

#include <vector>

/// The processes below this one, as /proc shows them. None of this uses Qt, so a forked child may call it.
namespace lockscope::platform {

struct ProcessEntry {
    int id = 0;
    int parent = 0;
    int group = 0;
    int session = 0;
};

/// False if /proc is missing or is that of another PID namespace, whose numbers would name other processes.
[[nodiscard]] bool canListProcesses();

/// Makes this process the parent of every orphan below it, so that a double fork does not leave the tree.
void adoptOrphans();

/// Parents come before their children. Those in our own session are left out.
[[nodiscard]] std::vector<ProcessEntry> descendantsInOtherSessions();

/// Signals each of their process groups once. A group, unlike a list, includes a child that is being forked.
void signalGroupsOf(const std::vector<ProcessEntry>& processes, int number);

} // namespace lockscope::platform
