#pragma once

#include "lockscope/base/Result.h"

#include <QHostAddress>

#include <mutex>

struct MHD_Daemon;

namespace lockscope::cli {

struct ListenAddress {
    QHostAddress host;
    quint16 port = 0;

    /// `[HOST:]PORT`. With no host it is loopback.
    [[nodiscard]] static Result<ListenAddress> parse(const QByteArray& text);
    [[nodiscard]] QString url() const;
};

/// Serves the latest text at `/metrics`, from a thread of its own that waits for no client.
class MetricsServer {
public:
    MetricsServer() = default;
    ~MetricsServer();
    Q_DISABLE_COPY_MOVE(MetricsServer)

    /// Yields the address with the port that it got, which differs if that was 0.
    [[nodiscard]] Result<ListenAddress> listen(ListenAddress address);
    void setMetrics(const QByteArray& text);
    [[nodiscard]] QByteArray metrics() const;

private:
    mutable std::mutex m_mutex;
    QByteArray m_metrics;
    MHD_Daemon* m_daemon = nullptr;
};

} // namespace lockscope::cli
