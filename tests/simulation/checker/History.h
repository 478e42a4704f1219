#pragma once

#include "lockscope/locks/Lease.h"
#include "simulation/checker/Holder.h"
#include "simulation/checker/Violation.h"
#include "simulation/workload/Scenario.h"

#include <list>

namespace lockscope::simulation {

/// A call of the library that has not returned.
struct Call {
    Holder holder;
    const Target* target = nullptr;
    std::string what;
    bool acquires = false;
    std::optional<Milliseconds> lease;
    TimePoint startedAt = worldTime();
    /// When its wait is over.
    TimePoint dueAt;
    Duration suspendedBefore = timeSuspended();
    TimePoint stopsAt = never;
    /// Of an unlock: the end of the lease as it was before the call, and the start of the hold.
    TimePoint validUntil;
    TimePoint heldSince = startedAt;
    /// It re-enters a hold that the watchdog renews, and so gets the watchdog's lease.
    bool isInsideRenewed = false;

    [[nodiscard]] std::string describe() const;
};
using Calls = std::list<Call>;

/// A lease that its owner has not begun to unlock.
struct Grant {
    Holder holder;
    const Target* target;
    Lease lease;
    /// Nothing under the watchdog.
    std::optional<Milliseconds> length;
    TimePoint askedAt;
    TimePoint grantedAt;
    /// When the owner asked for the first of its entries that this one re-enters.
    TimePoint heldSince;
    bool isInsideRenewed;
    /// What the checker has already judged.
    bool isTokenChecked = false;
    bool isEndChecked = false;

    /// In world time, or the distant past if it is lost.
    [[nodiscard]] TimePoint validUntil() const;
    /// The server counts whole milliseconds, so the last one is not judged.
    [[nodiscard]] bool isValid() const { return validUntil() > worldTime() + 1ms; }
    [[nodiscard]] std::string describe() const { return holder.describe() + ' ' + target->describe(); }
};
using Grants = std::list<Grant>;

/// A time in which a fault may delay calls or make them fail.
struct Disturbance {
    enum class Kind { Network, Pause, Failover, AddressMove, FullServer, Migration };
    static constexpr int everyProcess = -1;

    Kind kind;
    TimePoint from;
    TimePoint until;
    int process = everyProcess;
    int slot = 0;

    [[nodiscard]] bool affects(int other) const { return process == everyProcess || process == other; }
};

/// What the owners were told and what was done to them, for the checkers to judge. All times are world time.
class History {
public:
    History(const Scenario& scenario, Trace& trace);

    Calls::iterator begin(Call call);
    Calls::iterator beginUnlock(Grants::iterator grant, std::string what);
    void end(Calls::iterator call, const std::string& outcome);
    void end(Calls::iterator call, const Error& error);
    Grants::iterator grant(Calls::iterator call, const Lease& lease);
    /// For a lease that ends with no call to wait for.
    void giveUp(Grants::iterator grant, const std::string& how);

    void noteClosed(int process) { m_closed.insert(process); }
    void disturb(Disturbance::Kind kind, Duration length, int process = Disturbance::everyProcess);
    /// The site's clocks are so far from the clients', or from each other, that a late command can look punctual.
    void noteMisleadingClock(size_t site) { m_misleadingClocks.insert(site); }
    void noteMigration(int slot, Duration length);
    void noteChange(size_t site, const Change& change, bool isForced);
    void noteLostWrite(size_t site, const Change& change);

    [[nodiscard]] const Scenario& scenario() const { return m_scenario; }
    [[nodiscard]] const Calls& calls() const { return m_calls; }
    [[nodiscard]] Grants& grants() { return m_grants; }
    [[nodiscard]] int grantCount() const { return m_grantCount; }
    [[nodiscard]] bool hasMisleadingClock(size_t site) const { return m_misleadingClocks.contains(site); }
    [[nodiscard]] bool isClosed(int process) const { return m_closed.contains(process); }

    /// The calls that have failed since this was last asked.
    [[nodiscard]] std::vector<std::pair<Call, Error>> takeFailures() { return std::exchange(m_failures, {}); }

    [[nodiscard]] const std::vector<Disturbance>& disturbances() const { return m_disturbances; }
    /// How long a client may take to notice that a fault is over: a timeout, and the pause before it connects again.
    [[nodiscard]] Duration recoveryTime() const { return m_scenario.replyTimeout + 1s; }
    [[nodiscard]] TimePoint lastFaultEnd() const { return m_lastFaultEnd; }
    /// When the last fault that touched the process was over, recovery included. It may lie ahead.
    [[nodiscard]] TimePoint calmSince(int process) const;

    /// Whether a force-release, or a failover that lost a write, has touched the holder's hold since then.
    [[nodiscard]] bool wasTakenAway(const Holder& holder, const Member& member, TimePoint since) const;
    [[nodiscard]] bool wasTakenAway(const Holder& holder, const Target& target, TimePoint since) const;
    /// Whether a failover lost a write to the holder's hold, which may have been its release.
    [[nodiscard]] bool wasRolledBack(const Holder& holder, const Member& member) const;
    /// The distant past if there was none.
    [[nodiscard]] TimePoint lastWriteTo(size_t site, const std::string& key) const;
    [[nodiscard]] TimePoint lastLostWriteTo(size_t site, const std::string& key) const;

    void report(Violation::Kind kind, const std::string& text);
    [[nodiscard]] bool hasReported(Violation::Kind kind) const;
    [[nodiscard]] const std::vector<Violation>& violations() const { return m_violations; }

private:
    using Key = std::pair<size_t, std::string>;

    struct Removal {
        Holder holder;
        size_t site;
        /// Nothing for a reader's marker, which `a` and `{a}` spell alike.
        std::optional<std::string> name;
        TimePoint at;
        bool isForced;

        [[nodiscard]] bool concerns(const Holder& who, const Member& member) const
        {
            return holder == who && site == member.site
                && (name ? *name == member.name : member.kind == LockKind::Read);
        }
    };

    void noteRemovals(size_t site, const std::string& key, const std::optional<Record>& record, bool isForced);

    const Scenario& m_scenario;
    Trace& m_trace;
    Calls m_calls;
    Grants m_grants;
    int m_grantCount = 0;
    std::vector<std::pair<Call, Error>> m_failures;
    std::set<int> m_closed;
    std::set<size_t> m_misleadingClocks;
    std::vector<Disturbance> m_disturbances;
    TimePoint m_lastFaultEnd;
    std::vector<Removal> m_removals;
    std::map<Key, TimePoint> m_writes;
    std::map<Key, TimePoint> m_lostWrites;
    std::vector<Violation> m_violations;
};

/// The name of a key that Redisson keeps beside a lock.
[[nodiscard]] std::string companionKey(const std::string& prefix, const std::string& name);

} // namespace lockscope::simulation
