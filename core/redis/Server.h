#pragma once

#include "lockscope/base/Result.h"

#include <QAnyStringView>
#include <QByteArray>

#include <optional>
#include <vector>

namespace lockscope::redis {

struct Endpoint {
    QString host;
    quint16 port = 0;

    /// Reads `host:port` or `[::1]:port`. With no default the port is required. An error never repeats the text.
    [[nodiscard]] static Result<Endpoint> parse(const QString& text, quint16 defaultPort = 0);
    [[nodiscard]] QString label() const;

    bool operator==(const Endpoint&) const = default;
};

/// The server's certificate is always verified. The files are PEM.
struct Tls {
    /// Empty: the system's authorities.
    QString caFile;
    QString certificateFile;
    /// Empty: the key is in the certificate's file.
    QString keyFile;
    /// The name to send and to verify on every node. Empty: each node's own host.
    QString serverName;

    bool operator==(const Tls&) const = default;
};

struct Sentinel {
    QByteArray master;
    /// With no password, a sentinel that asks for one is given the credentials of the data nodes.
    QByteArray user;
    QByteArray password;

    bool operator==(const Sentinel&) const = default;
};

/// Where a deployment is, and how to log in to it. A cluster needs no setting: it is detected.
struct Server {
    /// The server, any node of a cluster, or a sentinel.
    QString host = QStringLiteral("127.0.0.1");
    quint16 port = 6379;
    int database = 0;
    QByteArray user;
    QByteArray password;
    /// More addresses to start from. If they are neither sentinels nor a cluster, whichever is the primary is used.
    std::vector<Endpoint> alternates;
    std::optional<Sentinel> sentinel;
    std::optional<Tls> tls;
    /// A SOCKS5 proxy, which also resolves the names.
    std::optional<Endpoint> proxy;

    /// Reads `redis://[[user:]password@]host[:port][,host…][/db]` or `redis+sentinel://…/master[/db]`, with `rediss`
    /// for TLS. An error never repeats the URL, which may hold a password.
    [[nodiscard]] static Result<Server> fromUrl(QAnyStringView url);

    /// `host:port` first.
    [[nodiscard]] std::vector<Endpoint> seeds() const;

    /// `host:port`, a sentinel's `/master`, and `/db` unless it is 0. It has no credentials, so this is what messages,
    /// titles and logs use.
    [[nodiscard]] QString label() const;

    /// What fromUrl() reads. Neither has the proxy, the TLS files or a sentinel's own credentials.
    [[nodiscard]] QString urlWithPassword() const;
    [[nodiscard]] QString urlWithoutPassword() const;

    bool operator==(const Server&) const = default;
};

} // namespace lockscope::redis
