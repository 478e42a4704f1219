#include "soak/Crowd.h"

#include "support/Testing.h"

#include <QRandomGenerator>

namespace lockscope::testing {

namespace {

std::vector<Contender> contendersOf(const QString& service)
{
    std::vector<Contender> all{{service, "reentrant", {"order"}},
                               {service, "multi", {"order", "stock"}},
                               {service, "fair", {"seats"}},
                               {service, "read", {"prices"}},
                               {service, "write", {"prices"}}};
    if (service != OLDEST_REDISSON)
        all.insert(all.end(), {{service, "spin", {"counter"}}, {service, "fenced", {"ledger"}}});
    return all;
}

void demand(Child& java, const QByteArray& request)
{
    if (const auto answer = java.ask(request); answer != "ok")
        qFatal("%s", answer.constData());
}

} // namespace

bool Contender::excludes(const Contender& other) const
{
    return (kind != "read" || other.kind != "read") && std::ranges::find_first_of(names, other.names) != names.end();
}

QString Contender::label() const
{
    return service + ' ' + QString::fromLatin1(kind);
}

Crowd::Crowd(const Deployment& deployment, quint32 seed)
    : m_seed(seed)
{
    for (const auto* version : {OLDEST_REDISSON, NEWEST_REDISSON})
        addJava(version, deployment);
    for (const auto& [profile, name] : profileNames)
        addOurs(profile, deployment);
}

QByteArrayList Crowd::lockNames()
{
    QByteArrayList names;
    for (const auto& contender : contendersOf({}))
        names << contender.names;
    return names;
}

QString Crowd::withProfiles(QByteArray text) const
{
    for (size_t index = 0; index < m_clients.size(); ++index)
        text.replace(m_clients[index]->id(), profileNames.at(index).name);
    return QString::fromUtf8(text);
}

void Crowd::addJava(const QString& version, const Deployment& deployment)
{
    QStringList nodes;
    for (const auto& node : deployment.server().seeds())
        nodes << node.label();
    auto& java = *m_javas.emplace_back(startJava(version, "Soak"));
    demand(java, QString("connect topology=%1 nodes=%2 password=%3 master=%4 watchdog=%5")
                     .arg(nameOf(deployment.kind(), Deployment::kindNames), nodes.join(','),
                          QString::fromLatin1(deployment.server().password), Deployment::masterName)
                     .arg(watchdog.count())
                     .toUtf8());
    for (const auto& contender : contendersOf(version)) {
        const auto number = m_contenders.size();
        m_contenders.push_back(contender);
        demand(java, QString("contend %1 %2 ").arg(number).arg(m_seed + number).toUtf8() + contender.kind + ' '
                         + contender.names.join(' '));
    }
}

void Crowd::addOurs(Profile profile, const Deployment& deployment)
{
    const auto& client = *m_clients.emplace_back(std::make_unique<LockClient>(
        LockOptions{.server = deployment.server(), .profile = profile, .watchdog = watchdog, .fairWaitTimeout = 5s}));
    for (const auto& contender : contendersOf(nameOf(profile, profileNames))) {
        const auto kind = valueNamed(QString::fromLatin1(contender.kind), lockKindNames);
        std::vector<Lock> locks;
        for (const auto& name : contender.names)
            locks.push_back(client.lock(name, kind.value_or(LockKind::Reentrant)));
        const auto lock = kind ? Lockable(locks.front()) : Lockable(MultiLock::of(locks).value());
        // Two, so that they share a subscription and hand over to each other.
        for (int copy = 0; copy < 2; ++copy) {
            m_contenders.push_back(contender);
            m_scope.spawn(contend(m_contenders.size() - 1, lock));
        }
    }
}

/// Most waits have no end, so a waiter that is forgotten stays stuck. A few holds outlast a renewal.
Task<> Crowd::contend(size_t contender, Lockable lock)
{
    QRandomGenerator random(m_seed + static_cast<quint32>(contender));
    const Owner owner;
    while (!m_scope.isStopping()) {
        Terms terms{.stop = m_scope.stopToken()};
        if (random.bounded(4) == 0)
            terms.wait = 50ms;
        const Milliseconds hold(random.bounded(100) == 0 ? 2500 : random.bounded(30));
        const auto asked = now();
        const auto attempt = co_await lock.acquire(owner, terms);
        if (attempt && *attempt) {
            const auto entered = now();
            co_await sleepFor(m_scheduler, hold);
            m_stays.push_back({contender, asked, entered, now()});
            const auto unlocked = co_await lock.unlock(owner); // An error leaves it to the client.
        }
        co_await sleepFor(m_scheduler, Milliseconds(random.bounded(800)));
    }
}

std::vector<Stay> Crowd::takeStays()
{
    for (const auto& java : m_javas) {
        const auto answer = java->ask("holds");
        if (answer.startsWith("error"))
            qFatal("%s", answer.constData());
        for (const auto& hold : QString::fromLatin1(answer).split(' ', Qt::SkipEmptyParts)) {
            const auto figures = hold.split(',');
            const auto time = [&](int index) { return TimePoint(Duration(figures[index].toLongLong())); };
            m_stays.push_back({figures[0].toUInt(), time(1), time(2), time(3)});
        }
    }
    return std::exchange(m_stays, {});
}

bool Crowd::stop()
{
    m_scope.join();
    return std::ranges::all_of(m_javas, [](const auto& java) { return java->ask("stop") == "ok"; });
}

} // namespace lockscope::testing
