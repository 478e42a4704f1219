#include "lockscope/redis/TlsSetup.h"

#include "lockscope/base/text/Escaping.h"

#include <QFile>
#include <QSslConfiguration>
#include <QSslKey>
#include <QSslSocket>

namespace lockscope::redis {

namespace {

tl::unexpected<Error> badTlsFile(const QString& path, const QString& cause)
{
    return fail({ErrorCode::InvalidInput, Tr::tr("Cannot use %1 for TLS: %2.").arg(escaped(path.toUtf8()), cause),
                 ConnectStage::Tls});
}

Result<QByteArray> readPem(const QString& path)
{
    constexpr qint64 largestBundle = qint64{4} << 20;
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return badTlsFile(path, file.errorString());
    return file.read(largestBundle);
}

Result<QList<QSslCertificate>> readCertificates(const QString& path)
{
    return readPem(path).and_then([&](const QByteArray& pem) -> Result<QList<QSslCertificate>> {
        if (auto certificates = QSslCertificate::fromData(pem); !certificates.isEmpty())
            return certificates;
        return badTlsFile(path, Tr::tr("it holds no PEM certificate"));
    });
}

Result<QSslKey> readKey(const QString& path)
{
    return readPem(path).and_then([&](const QByteArray& pem) -> Result<QSslKey> {
        // Qt has to be told the algorithm.
        for (const auto algorithm : {QSsl::Rsa, QSsl::Ec}) {
            if (QSslKey key(pem, algorithm); !key.isNull())
                return key;
        }
        return badTlsFile(path, Tr::tr("it holds no RSA or EC key in PEM that is free of a passphrase"));
    });
}

} // namespace

Result<> setUpTls(QSslSocket& socket, const Tls& tls)
{
    if (const auto digests = tls.pinnedDigests(); !digests)
        return fail(digests.error());
    auto configuration = socket.sslConfiguration();
    configuration.setPeerVerifyMode(QSslSocket::VerifyPeer);
    if (!tls.caFile.isEmpty()) {
        const auto authorities = readCertificates(tls.caFile);
        if (!authorities)
            return fail(authorities.error());
        configuration.setCaCertificates(*authorities);
    }
    if (!tls.certificateFile.isEmpty()) {
        const auto chain = readCertificates(tls.certificateFile);
        if (!chain)
            return fail(chain.error());
        const auto key = readKey(tls.keyFile.isEmpty() ? tls.certificateFile : tls.keyFile);
        if (!key)
            return fail(key.error());
        configuration.setLocalCertificateChain(*chain);
        configuration.setPrivateKey(*key);
    }
    socket.setSslConfiguration(configuration);
    return {};
}

} // namespace lockscope::redis
