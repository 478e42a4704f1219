#include "interop/MixedCompany.h"

namespace lockscope::testing {

void MixedCompany::addRows(const QByteArrayList& kinds, const QList<Profile>& profiles, Cluster cluster)
{
    QTest::addColumn<QString>("version");
    QTest::addColumn<Profile>("profile");
    QTest::addColumn<QByteArray>("kind");
    QTest::addColumn<bool>("isCluster");
    for (const QString version : {OLDEST_REDISSON, NEWEST_REDISSON}) {
        auto itsKinds = kinds;
        itsKinds.removeIf(
            [&](const auto& kind) { return version == OLDEST_REDISSON && (kind == "spin" || kind == "fenced"); });
        for (const auto& kind : itsKinds) {
            for (const auto profile : profiles) {
                const auto title =
                    (version + ' ' + QString::fromLatin1(kind) + ' ' + nameOf(profile, profileNames)).toUtf8();
                QTest::addRow("%s", title.constData()) << version << profile << kind << false;
                if (cluster == Cluster::Too && kind != "redlock")
                    QTest::addRow("%s cluster", title.constData()) << version << profile << kind << true;
            }
        }
    }
}

void MixedCompany::init()
{
    QFETCH(const QString, version);
    QFETCH(const Profile, profile);
    QFETCH(const QByteArray, kind);
    QFETCH(const bool, isCluster);
    m_kind = kind;
    m_isCluster = isCluster;

    empty(m_cluster);
    for (auto& server : m_servers)
        server.call("FLUSHALL");
    for (const auto& server : servers()) {
        m_clients.push_back(std::make_unique<LockClient>(
            LockOptions{.server = server, .profile = profile, .timeouts = {.connect = 30s, .reply = 30s}}));
    }

    auto& driver = m_drivers[{version, isCluster}];
    if (!driver)
        driver = startDriver();
    m_java = driver.get();
}

std::vector<redis::Server> MixedCompany::servers() const
{
    if (m_isCluster)
        return {m_cluster.nodes().front()->server()};
    return {m_servers[0].server(), m_servers[1].server(), m_servers[2].server()};
}

std::unique_ptr<Child> MixedCompany::startDriver() const
{
    QFETCH(const QString, version);
    auto driver = startJava(version, "Driver");
    QByteArray request = m_isCluster ? "cluster" : "connect";
    for (const auto& server : servers())
        request += ' ' + server.urlWithPassword().toUtf8();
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
        QTRY_VERIFY(!hasSubscribers());
}

bool MixedCompany::hasSubscribers()
{
    size_t channels = 0;
    for (auto& server : m_servers)
        channels += server.call("PUBSUB", "CHANNELS").elements.size();
    for (const auto& node : m_cluster.nodes()) {
        for (const auto* question : {"CHANNELS", "SHARDCHANNELS"})
            channels += m_cluster.callOn(*node, "PUBSUB", question).elements.size();
    }
    return channels > 0;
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
    if (m_kind != "spin" && !QTest::qWaitFor([this] { return hasSubscribers(); }, 30'000))
        return false;
    // A waiter tries once more after it has subscribed. That try must not be what gets it in.
    letPass(150ms);
    return true;
}

} // namespace lockscope::testing
