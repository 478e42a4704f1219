#include "lockscope/redis/TlsTrust.h"

#include "lockscope/base/text/Escaping.h"

#include <QHostAddress>
#include <QSslError>

namespace lockscope::redis {

namespace {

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
