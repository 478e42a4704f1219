#include "lockscope/base/platform/Platform.h"
#include "lockscope/base/platform/unix/Kernel.h"

#include <csignal>
#include <cstdio>
#include <set>

#include <poll.h>
#include <unistd.h>

namespace lockscope::platform {

namespace {

/// Those that have been seen in the job. A group stays the job's when the parent that showed it to be so has died.
std::set<int> groupsOfJob;

/// The number of a group that has ended may soon be another's.
void forgetEndedGroups()
{
    std::erase_if(groupsOfJob, [](int group) { return ::kill(-group, 0) != 0; });
}

/// POSIX has a program for this, but no call.
std::vector<ProcessEntry> listProcesses()
{
    std::vector<ProcessEntry> all;
    auto* listing = ::popen("/bin/ps -A -o pid= -o ppid= -o pgid=", "r");
    if (listing == nullptr)
        return all;
    for (ProcessEntry one; std::fscanf(listing, "%d %d %d", &one.id, &one.parent, &one.group) == 3;) {
        one.session = ::getsid(one.id);
        all.push_back(one);
    }
    ::pclose(listing);
    return all;
}

} // namespace

bool JobEvents::open()
{
    return true;
}

// Nothing tells of the end of a process that is not our child, so we look again and again.
void JobEvents::waitUntil(Duration moment, int socket) const
{
    pollfd source{socket, POLLIN, 0};
    const auto pause = std::clamp<Duration>(moment - sinceBoot(), 0ms, 20ms);
    ::poll(&source, 1, static_cast<int>(std::chrono::ceil<Milliseconds>(pause).count()));
    forgetEndedGroups();
}

bool canListProcesses()
{
    return true;
}

void adoptOrphans() {}

// A process that has both left the session and lost its parent, as a daemon has, cannot be found.
std::vector<ProcessEntry> processesOfJob(int command)
{
    if (command <= 1)
        return {};
    auto others = listProcesses();
    std::set<int> members;
    groupsOfJob.insert(command);
    const auto joins = [&](const ProcessEntry& one) {
        const bool isMember = one.session == command || groupsOfJob.contains(one.group) || members.contains(one.parent);
        if (isMember && one.group > 1) {
            members.insert(one.id);
            groupsOfJob.insert(one.group);
        }
        return isMember;
    };
    while (std::erase_if(others, joins) > 0) {}
    forgetEndedGroups();

    std::vector<ProcessEntry> leaders;
    leaders.reserve(groupsOfJob.size());
    for (const int group : groupsOfJob)
        leaders.push_back({.id = group, .group = group});
    return leaders;
}

bool hasOrphans(int command)
{
    return !groupsOfJob.empty() || !processesOfJob(command).empty();
}

} // namespace lockscope::platform
