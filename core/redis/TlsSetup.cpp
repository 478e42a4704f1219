#include "lockscope/redis/TlsSetup.h"

#include "lockscope/base/text/Escaping.h"

#include <QFile>
#include <QHostAddress>
#include <QSslConfiguration>
#include <QSslError>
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

bool isBareAddress(const QString& host)
{
    return !QHostAddress(host).isNull();
}

/// A node that is announced by its address may have a certificate for that address instead of the URL's name.
bool isForOwnAddress(const QSslCertificate& certificate, const Server& node)
{
    return node.tls->serverName.isEmpty() && isBareAddress(node.host)
        && std::ranges::any_of(
               certificate.subjectAlternativeNames().values(QSsl::IpAddressEntry),
               [&](const QString& address) { return QHostAddress(address) == QHostAddress(node.host); });
}

QString quoteNames(QStringList names)
{
    constexpr qsizetype longest = 400;
    names.removeDuplicates();
    const auto text = escaped(names.join(", ").toUtf8());
    return text.size() > longest ? text.left(longest) + u'…' : text;
}

QStringList namesIn(const QSslCertificate& certificate)
{
    return certificate.subjectAlternativeNames().values() + certificate.subjectInfo(QSslCertificate::CommonName);
}

QString describeCertificate(const QSslCertificate& certificate)
{
    const auto names = quoteNames(namesIn(certificate));
    QStringList sentences{names.isEmpty() ? Tr::tr("The certificate names no host.")
                                          : Tr::tr("The certificate is for %1.").arg(names)};
    if (const auto issuer = quoteNames({certificate.issuerDisplayName()}); !issuer.isEmpty())
        sentences << Tr::tr("Its issuer is “%1”.").arg(issuer);
    sentences << Tr::tr("It is valid from %1 to %2.")
                     .arg(certificate.effectiveDate().date().toString(Qt::ISODate),
                          certificate.expiryDate().date().toString(Qt::ISODate));
    return sentences.join(' ');
}

/// Empty if only a pin or another certificate helps.
QString remedyFor(const QSslError& error, const Server& node)
{
    switch (error.error()) {
    case QSslError::HostNameMismatch:
        return Tr::tr("To verify another name than %1, give it as the server name (--sni).").arg(nameToVerify(node));
    case QSslError::CertificateExpired:
    case QSslError::CertificateNotYetValid:
        return Tr::tr("Check this machine's clock.");
    case QSslError::UnableToGetIssuerCertificate:
    case QSslError::UnableToGetLocalIssuerCertificate:
    case QSslError::UnableToVerifyFirstCertificate:
    case QSslError::SelfSignedCertificate:
    case QSslError::SelfSignedCertificateInChain:
    case QSslError::CertificateUntrusted:
        return Tr::tr("To trust the issuer, give it as the CA file (--cacert).");
    default:
        return {};
    }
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

QString nameToVerify(const Server& node)
{
    if (!node.tls->serverName.isEmpty())
        return node.tls->serverName;
    const bool takesUrlName =
        node.discoveredFrom && isBareAddress(node.host) && !isBareAddress(node.discoveredFrom->host);
    return takesUrlName ? node.discoveredFrom->host : node.host;
}

QString objectionTo(const QSslCertificate& certificate, const QList<QSslError>& errors, const Server& node)
{
    if (certificate.isNull())
        return Tr::tr("it sent no certificate");
    const auto digest = certificate.digest(QCryptographicHash::Sha256);
    const auto fingerprint = QString::fromLatin1(digest.toHex());
    if (!node.tls->pin.isEmpty()) {
        if (node.tls->pinnedDigests().value_or(QByteArrayList()).contains(digest))
            return {};
        return Tr::tr(
                   "its certificate is not the pinned one. %1 If its owner has replaced it, pin the new one: --pin %2")
            .arg(describeCertificate(certificate), fingerprint);
    }

    QStringList causes;
    QStringList advice{describeCertificate(certificate)};
    for (const auto& error : errors) {
        if (error.error() == QSslError::HostNameMismatch && isForOwnAddress(certificate, node))
            continue;
        causes << error.errorString();
        // With no name to verify, only a pin helps.
        if (!namesIn(certificate).isEmpty())
            advice << remedyFor(error, node);
    }
    if (causes.isEmpty())
        return {};
    advice.removeAll(QString());
    advice.removeDuplicates();
    return Tr::
        tr("%1. %2 To trust this very certificate, check its SHA-256 fingerprint with its owner, and pin it: --pin %3")
            .arg(causes.first(), advice.join(' '), fingerprint);
}

} // namespace lockscope::redis
