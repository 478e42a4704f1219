#include "lockscope/trace/live/MonitorStream.h"

#include "lockscope/trace/live/MonitoredNode.h"

namespace lockscope::trace {

namespace {

constexpr Duration checkPeriod = 50ms;

Error explainRefusal(const Error& error, const QString& node)
{
    if (error.code != ErrorCode::Denied)
        return error;
    if (redis::isCommandUnknown(error))
        return {error.code,
                Tr::tr("%1 does not offer MONITOR, as many hosted services and proxies do not. A trace needs it.")
                    .arg(node)};
    return {error.code, Tr::tr("A trace needs the right +monitor, which this user lacks on %1. For the names of "
                               "connections it also needs +client|list.")
                            .arg(node)};
}

} // namespace

MonitorStream::MonitorStream(redis::Client& client, const std::vector<redis::Endpoint>& nodes,
                             const inspect::RuleTable& rules, OperationSink sink, std::function<void(Duration)> onTime)
    : m_client(client)
    , m_sink(std::move(sink))
    , m_onTime(std::move(onTime))
    , m_primaries(client.topology()->primaries)
    , m_timer(client.scheduler(), [this] { check(); })
{
    for (const auto& node : nodes)
        m_nodes.push_back(std::make_unique<MonitoredNode>(client, node, rules));
}

MonitorStream::~MonitorStream() = default;

Task<Result<>> MonitorStream::open()
{
    std::vector<MonitoredNode::ClockReading> clocks;
    for (const auto& node : m_nodes) {
        const auto clock = co_await node->measure();
        if (!clock)
            co_return fail(clock.error());
        clocks.push_back(*clock);
    }
    std::vector<redis::FutureReply> asked;
    for (size_t node = 0; node < m_nodes.size(); ++node) {
        // Clocks that are kept in step agree better than we can measure.
        const auto difference = clocks[node].ahead - clocks[0].ahead;
        const bool isReal = std::chrono::abs(difference) > clocks[node].error + clocks[0].error;
        asked.push_back(m_nodes[node]->open(isReal ? difference : Duration()));
    }
    m_isOpen = true;
    for (size_t node = 0; node < m_nodes.size(); ++node) {
        const auto agreed = co_await std::move(asked[node]);
        if (!agreed) {
            hangUp();
            co_return fail(explainRefusal(agreed.error(), m_nodes[node]->label()));
        }
    }
    check();
    co_return Result<>();
}

Task<> MonitorStream::listenUntil(TimePoint end, std::stop_token stop)
{
    if (m_isOpen)
        co_await m_hungUp.wait(m_client.scheduler(), end, stop);
}

void MonitorStream::check()
{
    for (const auto& node : m_nodes) {
        if (const auto trouble = node->check(); !trouble.isEmpty())
            return giveUp(trouble);
    }
    if (!std::ranges::is_permutation(m_client.topology()->primaries, m_primaries))
        return giveUp(Tr::tr("The primaries changed."));
    m_timer.setAt(now() + checkPeriod);
    passOn((*std::ranges::min_element(m_nodes, {}, &MonitoredNode::reached))->reached());
}

void MonitorStream::giveUp(const QString& trouble)
{
    m_trouble = trouble;
    hangUp();
}

void MonitorStream::hangUp()
{
    if (!std::exchange(m_isOpen, false))
        return;
    m_timer.cancel();
    // Past the node that has come least far, a release could be missing.
    const auto reached = (*std::ranges::min_element(m_nodes, {}, &MonitoredNode::reached))->reached();
    for (const auto& node : m_nodes)
        node->hangUp();
    passOn(reached);
    m_hungUp.notify();
}

void MonitorStream::passOn(Duration upTo)
{
    const auto nextTime = [](const auto& node) {
        return node->operations.empty() ? Duration::max() : node->operations.front().operation.at;
    };
    for (auto node = std::ranges::min_element(m_nodes, {}, nextTime); nextTime(*node) <= upTo;
         node = std::ranges::min_element(m_nodes, {}, nextTime)) {
        m_sink((*node)->operations.front().operation);
        (*node)->operations.pop_front();
    }
    if (m_onTime && upTo > 0s)
        m_onTime(upTo);
}

qint64 MonitorStream::commands() const
{
    qint64 total = 0;
    for (const auto& node : m_nodes)
        total += node->commands();
    return total;
}

} // namespace lockscope::trace
