#pragma once

#include "lockscope/base/Result.h"

#include <QByteArray>

namespace lockscope::redis {

/// Where a server is, and how to log in to it.
struct Server {
    QString host = QStringLiteral("127.0.0.1");
    quint16 port = 6379;
    int database = 0;
    QByteArray user;
    QByteArray password;

    /// Reads `redis://[[user:]password@]host[:port][/db]`. An error never repeats the URL, which may hold a password.
    [[nodiscard]] static Result<Server> fromUrl(const QString& url);

    /// `host:port`, and `/db` unless it is 0. It has no credentials, so this is what messages, titles and logs use.
    [[nodiscard]] QString label() const;

    [[nodiscard]] QString urlWithPassword() const;

    bool operator==(const Server&) const = default;
};

} // namespace lockscope::redis
