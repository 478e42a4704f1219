#include "lockscope/inspect/history/Hosts.h"

#include "lockscope/base/Files.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/inspect/history/ClientFile.h"
#include "lockscope/inspect/history/Database.h"
#include "lockscope/inspect/history/Nicknames.h"

#include <QJsonArray>

namespace lockscope::inspect {

namespace {

constexpr int hostsVersion = 1;
constexpr qsizetype mostHosts = 5000;

/// Someone may have edited the file.
QString safeText(const QJsonValue& stored)
{
    return escaped(storedBytes(stored.toString()));
}

Hosts hostsIn(const QJsonObject& clients)
{
    Hosts hosts;
    for (auto entry = clients.begin(); entry != clients.end(); ++entry) {
        const QJsonValue stored = *entry;
        ClientHost host{safeText(stored["address"]), safeText(stored["name"]), {}, stored["seen_at_ms"].toInteger()};
        for (const auto& connection : stored["connections"].toArray())
            host.connections << safeText(connection);
        if (!host.address.isEmpty())
            hosts.insert(storedBytes(entry.key()), host);
    }
    return hosts;
}

Result<> writeHosts(const QString& path, const Hosts& hosts)
{
    QJsonObject clients;
    for (const auto& [id, host] : hosts.asKeyValueRange()) {
        clients.insert(escaped(id), QJsonObject{{"address", host.address},
                                                {"name", host.name},
                                                {"connections", QJsonArray::fromStringList(host.connections)},
                                                {"seen_at_ms", host.seenAtMs}});
    }
    return writeClientFile(path, hostsVersion, clients);
}

void addSightings(Hosts& hosts, const Hosts& found)
{
    for (const auto& [id, host] : found.asKeyValueRange()) {
        auto& known = hosts[id];
        const auto name = known.name;
        if (host.seenAtMs >= known.seenAtMs)
            known = host;
        // A saved log has the names only of connections that were made while it ran.
        if (known.name.isEmpty())
            known.name = name.isEmpty() ? host.name : name;
    }
    auto ids = hosts.keys();
    std::ranges::sort(ids, std::greater(), [&](const QByteArray& id) { return hosts.constFind(id)->seenAtMs; });
    for (const auto& id : ids.mid(mostHosts))
        hosts.remove(id);
}

} // namespace

QString HostFile::defaultPath()
{
    return dataPath("hosts.json");
}

HostFile::HostFile(QString path)
    : m_path(std::move(path))
{
}

Result<Hosts> HostFile::load() const
{
    return readClientFile(m_path, hostsVersion).map(hostsIn).map_error([this](const Error& error) {
        return Error{ErrorCode::Storage, Tr::tr("The hosts in %1 cannot be used. %2").arg(m_path, error.message)};
    });
}

Result<Hosts> HostFile::remember(const Hosts& found) const
{
    if (found.isEmpty())
        return load();
    Hosts all;
    const auto change = [&](Hosts stored) {
        all = std::move(stored);
        addSightings(all, found);
        return writeHosts(m_path, all);
    };
    return changeInTurn(m_path, [&] { return load().and_then(change); }).map([&] { return all; });
}

ClientNames loadClientNames(QStringList& problems)
{
    const auto orNone = [&]<typename Map>(const Result<Map>& loaded) {
        if (!loaded)
            problems << loaded.error().message;
        return loaded.value_or(Map());
    };
    return {orNone(NicknameFile().load()), orNone(HostFile().load())};
}

} // namespace lockscope::inspect
