#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/redis/Client.h"
#include "lockscope/trace/decode/Decoder.h"

namespace lockscope::trace {

class MonitoredNode;

/// MONITOR on some nodes at once, as one stream of lock operations in order of time. Its own PINGs, twenty a second,
/// show it how far behind it is and how quick the server is, and it hangs up by itself when either is bad.
class MonitorStream {
public:
    /// The client must outlive it. `onTime` is told the server's time, up to which all has been passed on.
    MonitorStream(redis::Client& client, const std::vector<redis::Endpoint>& nodes, const inspect::RuleTable& rules,
                  OperationSink sink, std::function<void(Duration)> onTime = {});
    ~MonitorStream();
    Q_DISABLE_COPY_MOVE(MonitorStream)

    /// Ends once every node has agreed. An error names the right that is missing.
    [[nodiscard]] Task<Result<>> open();
    /// Ends then, at a stop, or when it has hung up.
    [[nodiscard]] Task<> listenUntil(TimePoint end, std::stop_token stop);
    /// Passes on what it still has.
    void hangUp();

    /// Why it has hung up by itself. Empty if it has not.
    [[nodiscard]] const QString& trouble() const { return m_trouble; }
    /// Without its own PINGs.
    [[nodiscard]] qint64 commands() const;

private:
    void check();
    void giveUp(const QString& trouble);
    void passOn(Duration upTo);

    redis::Client& m_client;
    OperationSink m_sink;
    std::function<void(Duration)> m_onTime;
    std::vector<redis::Endpoint> m_primaries;
    std::vector<std::unique_ptr<MonitoredNode>> m_nodes;
    QString m_trouble;
    bool m_isOpen = false;
    AsyncEvent m_hungUp;
    Timer m_timer;
};

} // namespace lockscope::trace
