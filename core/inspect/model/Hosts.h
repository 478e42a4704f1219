#pragma once

#include <QMap>
#include <QStringList>

namespace lockscope::inspect {

/// Where a client was seen to be. All of it is escaped text.
struct ClientHost {
    QString address;
    /// Of its connections, if it gives them one.
    QString name;
    /// Some of them, each as `ADDRESS:PORT`.
    QStringList connections;
    /// In epoch ms.
    qint64 seenAtMs = 0;

    /// `orders@10.0.3.7`, or the address alone.
    [[nodiscard]] QString label() const { return name.isEmpty() ? address : name + '@' + address; }
    bool operator==(const ClientHost&) const = default;
};

/// By the client's id.
using Hosts = QMap<QByteArray, ClientHost>;

/// A label for each. Those that would share one also get the start of their id.
[[nodiscard]] QMap<QByteArray, QString> labelsOf(const Hosts& hosts);

} // namespace lockscope::inspect
