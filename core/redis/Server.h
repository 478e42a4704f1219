#pragma once

#include "lockscope/base/Result.h"

#include <QAnyStringView>
#include <QByteArrayList>

#include <optional>
#include <vector>

namespace lockscope::redis {

/// A host and a port, or the absolute path of a Unix socket and port 0.
struct Endpoint {
    QString host;
    quint16 port = 0;

    /// Reads `host:port` or `[::1]:port`. With no default the port is required. An error never repeats the text.
    [[nodiscard]] static Result<Endpoint> parse(const QString& text, quint16 defaultPort = 0);
    [[nodiscard]] QString label() const;
    [[nodiscard]] bool isUnixSocket() const { return port == 0 && host.startsWith('/'); }

    bool operator==(const Endpoint&) const = default;
};

/// Where to reach a node that announces another address, as behind NAT or `kubectl port-forward`.
struct AddressMapping {
    /// If both ports are 0, each port of the one host leads to the same port of the other.
    Endpoint announced;
    Endpoint reachable;

    /// Reads `host:port=host:port` or `host=host`. An error never repeats the text.
    [[nodiscard]] static Result<AddressMapping> parse(const QString& text);
    /// What parse() reads.
    [[nodiscard]] QString label() const;

    bool operator==(const AddressMapping&) const = default;
};

/// The server's certificate is always verified. The files are PEM.
struct Tls {
    /// Empty: the system's authorities.
    QString caFile;
    QString certificateFile;
    /// Empty: the key is in the certificate's file.
    QString keyFile;
    /// The name to send and to verify on every node. Empty: each node's own host, or the URL's for a node that is
    /// announced by a bare address.
    QString serverName;
    /// SHA-256 fingerprints in hex, with commas between them. If set, these certificates are trusted whatever their
    /// names, issuers and dates, and no others.
    QString pin;

    /// The digests of `pin`.
    [[nodiscard]] Result<QByteArrayList> pinnedDigests() const;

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
    /// The server, any node of a cluster, or a sentinel. With port 0, the path of a Unix socket.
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
    /// The first that fits an address counts.
    std::vector<AddressMapping> addressMap;
    /// A shell command that prints the password, in place of `password`. It is run at each login.
    QString passwordCommand;
    /// Set by forNode() for a node that is none of the seeds: the first seed.
    std::optional<Endpoint> discoveredFrom;

    /// Reads `redis://[[user:]password@]host[:port][,host…][/db]` or `redis+sentinel://…/master[/db]`, with `rediss`
    /// for TLS, or `unix://[[user:]password@]/path[?db=N]`. An error never repeats the URL, which may hold a password.
    [[nodiscard]] static Result<Server> fromUrl(QAnyStringView url);

    /// The settings for a connection to one data node of this deployment.
    [[nodiscard]] Server forNode(const Endpoint& node) const;
    /// Where a connection to that address goes, after `addressMap`.
    [[nodiscard]] Endpoint reachableAddressOf(const Endpoint& node) const;
    [[nodiscard]] Endpoint endpoint() const { return {host, port}; }

    /// `host:port` first.
    [[nodiscard]] std::vector<Endpoint> seeds() const;

    /// `host:port`, a sentinel's `/master`, and `/db` unless it is 0. It has no credentials, so this is what messages,
    /// titles and logs use.
    [[nodiscard]] QString label() const;

    /// What fromUrl() reads. Neither has the settings for which a URL has no place, such as the TLS files.
    [[nodiscard]] QString urlWithPassword() const;
    [[nodiscard]] QString urlWithoutPassword() const;

    bool operator==(const Server&) const = default;
};

/// Whether a text has a URL with a password in it, even a malformed one. Such a text must not be shown or stored.
[[nodiscard]] bool hasUrlWithPassword(const QString& text);

} // namespace lockscope::redis
