#include "lockscope/inspect/model/ClientNames.h"

#include "lockscope/inspect/model/LockState.h"

#include <QHash>

namespace lockscope::inspect {

QMap<QByteArray, QString> labelsOf(const Hosts& hosts)
{
    constexpr qsizetype shortId = 4;
    QHash<QString, int> users;
    QHash<QString, int> idsStarting;
    for (const auto& [id, host] : hosts.asKeyValueRange()) {
        ++users[host.label()];
        ++idsStarting[host.label() + id.left(shortId)];
    }
    QMap<QByteArray, QString> labels;
    for (const auto& [id, host] : hosts.asKeyValueRange()) {
        const auto start = QString::fromUtf8(idsStarting[host.label() + id.left(shortId)] > 1 ? id : id.left(shortId));
        labels.insert(id, users[host.label()] > 1 ? QStringLiteral("%1 (%2)").arg(host.label(), start) : host.label());
    }
    return labels;
}

ClientNames::ClientNames(Nicknames nicknames, Hosts hosts)
    : m_nicknames(std::move(nicknames))
    , m_hosts(std::move(hosts))
    , m_shown(labelsOf(m_hosts))
{
    m_shown.insert(m_nicknames);
}

QString ClientNames::of(const QByteArray& owner) const
{
    return m_shown.isEmpty() ? QString() : m_shown.value(owner, m_shown.value(Holder{.owner = owner}.client()));
}

QByteArrayList ClientNames::containing(const QString& text) const
{
    QByteArrayList clients;
    for (const auto& [client, name] : m_shown.asKeyValueRange()) {
        if (name.contains(text, Qt::CaseInsensitive)
            || m_hosts.value(client).label().contains(text, Qt::CaseInsensitive))
            clients << client;
    }
    return clients;
}

} // namespace lockscope::inspect
