#pragma once

#include "lockscope/redis/Server.h"

#include <QList>

class QSslCertificate;
class QSslError;
class QSslSocket;

namespace lockscope::redis {

/// Reads the files, and has the socket verify its peer. A file that cannot be used is ErrorCode::InvalidInput.
[[nodiscard]] Result<> setUpTls(QSslSocket& socket, const Tls& tls);

/// It is also the name that is sent.
[[nodiscard]] QString nameToVerify(const Server& node);

/// Empty if the certificate is to be trusted, in spite of what Qt has against it. Otherwise the cause, what the
/// certificate says and the options that would get past it, without a last full stop.
[[nodiscard]] QString objectionTo(const QSslCertificate& certificate, const QList<QSslError>& errors,
                                  const Server& node);

} // namespace lockscope::redis
