#pragma once

#include "interop/driver/Child.h"
#include "support/TestDeployment.h"

#include <QRandomGenerator>

namespace lockscope::testing {

/// Something that is staged, and the problem that `check` must make of it.
struct IncidentKind {
    const char* name;
    const char* problem;
    bool needsFairLock = false;
};

inline constexpr auto incidentKinds = std::to_array<IncidentKind>({
    {"leak", "blocked"},
    {"leak-with-timeouts", "blocked"},
    {"leak-with-no-waiter", "long-held"},
    {"leaked-reentry", "blocked"},
    {"leak-with-quick-reentries", "long-held"},
    {"leaked-reader", "blocked"},
    {"leaked-fair-lock", "blocked", true},
    {"leaked-permit", "blocked"},
    {"dead-holder", "abandoned"},
    {"dead-reader", "abandoned"},
    {"dead-waiter", "queue-blocked", true},
    {"short-lease", "losing-lease"},
    {"wrong-unit", "long-lease"},
});

/// Three JVMs with healthy traffic: the oldest Redisson, the newest, and one whose NameMapper leaves fair queues out.
class Fleet {
public:
    struct Service {
        QString version;
        bool hasFairLocks;
        std::unique_ptr<Child> java;
    };

    Fleet(const TestDeployment& deployment, Milliseconds watchdog);

    [[nodiscard]] const std::vector<Service>& services() const { return m_services; }

    /// In a JVM that is drawn from those that can, whose version it yields. `name` must be new.
    QString stage(const IncidentKind& kind, const QByteArray& name, QRandomGenerator& random);
    /// When each has begun that has since the last call.
    [[nodiscard]] QHash<QByteArray, TimePoint> takeBegun();
    void end(const QByteArray& name);

private:
    std::vector<Service> m_services;
    QHash<QByteArray, Child*> m_stagedIn;
};

} // namespace lockscope::testing
