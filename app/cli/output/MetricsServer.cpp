#include "cli/output/MetricsServer.h"

#include "lockscope/base/platform/Sockets.h"
#include "lockscope/base/text/Escaping.h"

#include <QHostInfo>
#include <QRegularExpression>
#include <QtEndian>

#include <microhttpd.h>

namespace lockscope::cli {

namespace {

/// Within the usual limit of 1,024 open files, with room for the server's nodes.
constexpr unsigned mostConnections = 700;
constexpr unsigned idleSeconds = 5;

MHD_Result answerRequest(void* server, MHD_Connection* connection, const char* path, const char* method,
                         const char* /*version*/, const char* /*upload*/, size_t* /*uploadSize*/, void** /*state*/)
{
    auto status = unsigned{MHD_HTTP_OK};
    if (qstrcmp(path, "/metrics") != 0)
        status = MHD_HTTP_NOT_FOUND;
    else if (qstrcmp(method, MHD_HTTP_METHOD_GET) != 0 && qstrcmp(method, MHD_HTTP_METHOD_HEAD) != 0)
        status = MHD_HTTP_METHOD_NOT_ALLOWED;
    auto body = status == MHD_HTTP_OK ? static_cast<const MetricsServer*>(server)->metrics()
                                      : QByteArray("Use GET /metrics.\n");

    auto* response =
        MHD_create_response_from_buffer(static_cast<size_t>(body.size()), body.data(), MHD_RESPMEM_MUST_COPY);
    if (response == nullptr)
        return MHD_NO;
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8");
    MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, "GET, HEAD");
    const auto queued = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return queued;
}

} // namespace

Result<ListenAddress> ListenAddress::parse(const QByteArray& text)
{
    static const QRegularExpression shape(R"(\A(?:(?:\[([^\]]+)\]|([^:]*)):)?([0-9]{1,5})\z)");
    const auto match = shape.match(QString::fromUtf8(text).trimmed());
    bool isPort = false;
    const auto port = match.capturedView(3).toUShort(&isPort);
    if (!isPort)
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("Write a port, or a host and a port, such as 9478 or 0.0.0.0:9478."));
    const auto host = match.captured(1) + match.captured(2);
    if (host.isEmpty() || host == "localhost")
        return ListenAddress{QHostAddress::LocalHost, port};
    const auto addresses =
        QHostAddress(host).isNull() ? QHostInfo::fromName(host).addresses() : QList{QHostAddress(host)};
    if (addresses.isEmpty())
        return fail(ErrorCode::InvalidInput, Tr::tr("The host “%1” is not known.").arg(escaped(host.toUtf8())));
    return ListenAddress{addresses.first(), port};
}

QString ListenAddress::url() const
{
    const auto name = host.protocol() == QAbstractSocket::IPv6Protocol ? '[' + host.toString() + ']' : host.toString();
    return QString("http://%1:%2/metrics").arg(name).arg(port);
}

MetricsServer::~MetricsServer()
{
    if (m_daemon != nullptr)
        MHD_stop_daemon(m_daemon);
}

Result<ListenAddress> MetricsServer::listen(ListenAddress address)
{
    const bool isIpv6 = address.host.protocol() == QAbstractSocket::IPv6Protocol;
    // Their fields differ in order from system to system.
    sockaddr_in ipv4{};
    ipv4.sin_family = AF_INET;
    ipv4.sin_port = qToBigEndian(address.port);
    ipv4.sin_addr.s_addr = qToBigEndian(address.host.toIPv4Address());
    sockaddr_in6 ipv6{};
    ipv6.sin6_family = AF_INET6;
    ipv6.sin6_port = ipv4.sin_port;
    std::ranges::copy(address.host.toIPv6Address().c, ipv6.sin6_addr.s6_addr);
    const void* socketAddress = isIpv6 ? static_cast<const void*>(&ipv6) : &ipv4;

    const unsigned flags = unsigned{MHD_USE_AUTO_INTERNAL_THREAD} | (isIpv6 ? unsigned{MHD_USE_DUAL_STACK} : 0U);
    m_daemon = MHD_start_daemon(flags, address.port, nullptr, nullptr, answerRequest, this, MHD_OPTION_SOCK_ADDR,
                                socketAddress, MHD_OPTION_CONNECTION_LIMIT, mostConnections,
                                MHD_OPTION_CONNECTION_TIMEOUT, idleSeconds, MHD_OPTION_END);
    if (m_daemon == nullptr) {
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("Cannot serve %1. The port is in use or reserved, or the address is not this machine's.")
                        .arg(address.url()));
    }
    address.port = MHD_get_daemon_info(m_daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    return address;
}

void MetricsServer::setMetrics(const QByteArray& text)
{
    const std::scoped_lock guard(m_mutex);
    m_metrics = text;
}

QByteArray MetricsServer::metrics() const
{
    const std::scoped_lock guard(m_mutex);
    return m_metrics;
}

} // namespace lockscope::cli
