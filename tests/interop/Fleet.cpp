#include "interop/Fleet.h"

namespace lockscope::testing {

namespace {

void expectOk(const QByteArray& answer)
{
    if (answer != "ok")
        qFatal("%s", answer.constData());
}

} // namespace

Fleet::Fleet(const TestDeployment& deployment, Milliseconds watchdog)
{
    QStringList nodes;
    for (const auto& node : deployment.server().seeds())
        nodes << node.label();
    const auto settings = QString("connect topology=%1 nodes=%2 password=%3 master=%4 watchdog=%5")
                              .arg(nameOf(deployment.kind(), Deployment::kindNames), nodes.join(','),
                                   QString::fromLatin1(deployment.server().password), Deployment::masterName)
                              .arg(watchdog.count())
                              .toUtf8();
    for (const QString version : {OLDEST_REDISSON, MAPPING_REDISSON, NEWEST_REDISSON}) {
        const bool maps = version == MAPPING_REDISSON;
        // Such a queue is in another slot than its lock.
        const bool hasFairLocks = !maps || deployment.kind() != Deployment::Kind::Cluster;
        auto& java = *m_services.emplace_back(Service{version, hasFairLocks, startJava(version, "Fleet")}).java;
        expectOk(java.ask(settings + (maps ? " prefix=app:" : "")));
        java.send("traffic v" + version.toUtf8() + ':' + (hasFairLocks ? " fair" : "")
                  + (version != OLDEST_REDISSON ? " spin" : ""));
    }
    for (const auto& service : m_services)
        expectOk(service.java->receive());
}

QString Fleet::stage(const IncidentKind& kind, const QByteArray& name, QRandomGenerator& random)
{
    const Service* service = nullptr;
    while (service == nullptr || (kind.needsFairLock && !service->hasFairLocks))
        service = &m_services[random.bounded(static_cast<quint32>(m_services.size()))];
    expectOk(service->java->ask("stage " + QByteArray(kind.name) + ' ' + name));
    m_stagedIn.insert(name, service->java.get());
    return service->version;
}

QHash<QByteArray, TimePoint> Fleet::takeBegun()
{
    QHash<QByteArray, TimePoint> begun;
    for (const auto& service : m_services) {
        for (const auto& entry : service.java->ask("begun").split(' ')) {
            if (const auto parts = entry.split(','); parts.size() == 2)
                begun.insert(parts[0], TimePoint(std::chrono::nanoseconds(parts[1].toLongLong())));
        }
    }
    return begun;
}

void Fleet::end(const QByteArray& name)
{
    expectOk(m_stagedIn.take(name)->ask("end " + name));
}

} // namespace lockscope::testing
