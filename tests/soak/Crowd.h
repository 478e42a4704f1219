#pragma once

#include "interop/driver/Child.h"
#include "lockscope/locks/LockClient.h"
#include "lockscope/sandbox/Deployment.h"

namespace lockscope::testing {

struct Contender {
    QString service;
    QByteArray kind;
    QByteArrayList names;

    [[nodiscard]] bool excludes(const Contender& other) const;
    [[nodiscard]] QString label() const;
};

/// One stay in a critical section. Java's clock is the same as ours.
struct Stay {
    size_t contender = 0;
    TimePoint asked;
    TimePoint entered;
    TimePoint left;
};

/// Four services that keep taking the same locks of every kind: both versions of Redisson, and both of our profiles.
class Crowd {
public:
    static constexpr Milliseconds watchdog = 6s;

    Crowd(const Deployment& deployment, quint32 seed);
    Q_DISABLE_COPY_MOVE(Crowd)

    [[nodiscard]] static QByteArrayList lockNames();
    [[nodiscard]] const std::vector<Contender>& contenders() const { return m_contenders; }
    /// With the profile's name in place of the id of each of our clients.
    [[nodiscard]] QString withProfiles(QByteArray text) const;

    /// Those that have ended since the last call.
    [[nodiscard]] std::vector<Stay> takeStays();
    /// Ends the contenders, and says whether all of Java's did end. The clients stay, with their watchdogs.
    [[nodiscard]] bool stop();

private:
    void addJava(const QString& version, const Deployment& deployment);
    void addOurs(Profile profile, const Deployment& deployment);
    Task<> contend(size_t contender, Lockable lock);

    quint32 m_seed;
    std::vector<Contender> m_contenders;
    std::vector<Stay> m_stays;
    std::vector<std::unique_ptr<Child>> m_javas;
    std::vector<std::unique_ptr<LockClient>> m_clients;
    Scheduler m_scheduler;
    Scope m_scope{m_scheduler};
};

} // namespace lockscope::testing
