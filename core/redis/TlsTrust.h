#pragma once

#include "lockscope/redis/Server.h"

class QSslCertificate;
class QSslError;

/// Whether to trust the certificate of one node, whose `tls` must be set.
namespace lockscope::redis {

/// It is also the name that is sent.
[[nodiscard]] QString nameToVerify(const Server& node);

/// Empty if the certificate is to be trusted, in spite of what Qt has against it. Otherwise the cause, what the
/// certificate says and the options that would get past it, without a last full stop.
[[nodiscard]] QString objectionTo(const QSslCertificate& certificate, const QList<QSslError>& errors,
                                  const Server& node);

} // namespace lockscope::redis
