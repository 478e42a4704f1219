#include "interop/MixedCompany.h"

namespace lockscope::testing {

void MixedCompany::addRows(const QByteArrayList& kinds, const QList<Profile>& profiles)
{
    QTest::addColumn<QString>("version");
    QTest::addColumn<Profile>("profile");
    QTest::addColumn<QByteArray>("kind");
    for (const QString version : {OLDEST_REDISSON, NEWEST_REDISSON}) {
        for (const auto& kind : kinds) {
            if (version == OLDEST_REDISSON && (kind == "spin" || kind == "fenced"))
                continue;
            for (const auto profile : profiles) {
                QTest::addRow("%s %s %s", qPrintable(version), kind.constData(),
                              qPrintable(nameOf(profile, profileNames)))
                    << version << profile << kind;
            }
        }
    }
}

void MixedCompany::init()
{
    QFETCH(const QString, version);
    QFETCH(const Profile, profile);
    QFETCH(const QByteArray, kind);
    m_kind = kind;

    for (auto& server : m_servers) {
        server.call("FLUSHALL");
        m_clients.push_back(std::make_unique<LockClient>(
            LockOptions{.server = server.server(), .profile = profile, .timeouts = {.connect = 30s, .reply = 30s}}));
    }

    auto& driver = m_drivers[version];
    if (!driver)
        driver = startDriver();
    m_java = driver.get();
}

std::unique_ptr<Child> MixedCompany::startDriver() const
{
    QFETCH(const QString, version);
    auto driver = startJava(version, "Driver");
    QByteArray request = "connect";
    for (const auto& server : m_servers)
        request += ' ' + server.server().urlWithPassword().toUtf8();
    if (const auto answer = driver->ask(request); answer != "ok")
        qFatal("%s", answer.constData());
    return driver;
}

void MixedCompany::cleanup()
{
    m_clients.clear();
    // After a failure a driver may still be blocked, or owe an answer.
    if (QTest::currentTestFailed())
        m_drivers.clear();
    else
        QTRY_VERIFY(redis().call("PUBSUB", "CHANNELS").elements.empty());
}

Lockable MixedCompany::ours(const QByteArray& description) const
{
    auto names = description.split(' ');
    const auto kind = names.takeFirst();
    if (const auto single = valueNamed(QString::fromLatin1(kind), lockKindNames))
        return m_clients.front()->lock(names.front(), *single);

    std::vector<Lock> members;
    if (kind == "multi") {
        for (const auto& name : names)
            members.push_back(m_clients.front()->lock(name));
        return MultiLock::of(members).value();
    }
    for (const auto& node : m_clients)
        members.push_back(node->lock(names.front()));
    return RedLock::of(members).value();
}

QByteArray MixedCompany::lockOfRow(const QByteArray& name, const QByteArray& second) const
{
    return m_kind + ' ' + name + (m_kind == "multi" ? ' ' + second : QByteArray());
}

bool MixedCompany::someoneWaits()
{
    const auto isSubscribed = [](TestServer& server) { return !server.call("PUBSUB", "CHANNELS").elements.empty(); };
    if (m_kind != "spin" && !QTest::qWaitFor([&] { return std::ranges::any_of(m_servers, isSubscribed); }, 30'000))
        return false;
    // A waiter tries once more after it has subscribed. That try must not be what gets it in.
    letPass(150ms);
    return true;
}

} // namespace lockscope::testing
