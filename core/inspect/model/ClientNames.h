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

/// What the operator calls clients, by their ids. Each is one line of the operator's own text: show it as plain text.
using Nicknames = QMap<QByteArray, QString>;

/// What stands in for a client's id: its nickname, or else its host.
class ClientNames {
public:
    ClientNames(Nicknames nicknames = {}, Hosts hosts = {});

    /// Of a client or of an owner's client. Empty if it has neither.
    [[nodiscard]] QString of(const QByteArray& owner) const;
    /// Those whose nickname or host contains the text, in any letter case.
    [[nodiscard]] QByteArrayList containing(const QString& text) const;

    [[nodiscard]] const Nicknames& nicknames() const { return m_nicknames; }
    [[nodiscard]] const Hosts& hosts() const { return m_hosts; }
    bool operator==(const ClientNames&) const = default;

private:
    Nicknames m_nicknames;
    Hosts m_hosts;
    QMap<QByteArray, QString> m_shown;
};

} // namespace lockscope::inspect
