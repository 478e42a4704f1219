#include "lockscope/inspect/model/Hosts.h"

#include <QHash>

namespace lockscope::inspect {

QMap<QByteArray, QString> labelsOf(const Hosts& hosts)
{
    constexpr qsizetype shortId = 8;
    QHash<QString, int> users;
    QHash<QByteArray, int> idsStarting;
    for (const auto& [id, host] : hosts.asKeyValueRange()) {
        ++users[host.label()];
        ++idsStarting[id.left(shortId)];
    }
    QMap<QByteArray, QString> labels;
    for (const auto& [id, host] : hosts.asKeyValueRange()) {
        const auto start = QString::fromUtf8(idsStarting[id.left(shortId)] > 1 ? id : id.left(shortId));
        labels.insert(id, users[host.label()] > 1 ? QStringLiteral("%1 (%2)").arg(host.label(), start) : host.label());
    }
    return labels;
}

} // namespace lockscope::inspect
