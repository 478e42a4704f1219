#include "lockscope/trace/live/MonitoredNode.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/trace/live/MonitorCost.h"

#include <QRandomGenerator>

namespace lockscope::trace {

namespace {

/// With the time between two checks, it stays within a second.
constexpr Duration longestTrouble = 700ms;

redis::ClientOptions optionsFor(const redis::Client& client, const redis::Endpoint& node)
{
    auto options = client.options();
    options.server = options.server.forNode(node);
    return options;
}

} // namespace

KeptOperation::KeptOperation(const Operation& passing)
    : operation(passing)
{
    const std::array words{&operation.connection, &operation.lock, &operation.part, &operation.owner,
                           &operation.process};
    for (const auto* word : words)
        text += *word;
    for (size_t start = 0; auto* word : words) {
        *word = Word(text).substr(start, word->size());
        start += word->size();
    }
}

MonitoredNode::MonitoredNode(redis::Client& client, const redis::Endpoint& node, const inspect::RuleTable& rules)
    : m_scheduler(client.scheduler())
    , m_label(node.label())
    , m_database(client.options().server.database)
    , m_marker("lockscope-trace-" + std::to_string(QRandomGenerator::global()->generate64()))
    , m_decoder(rules,
                [this](const Operation& operation) {
                    // Channels and connections belong to no database.
                    if (operation.database == m_database || operation.kind > Operation::Kind::LeftQueue)
                        operations.emplace_back(operation);
                })
    , m_pings(m_scheduler, client.link(), optionsFor(client, node), redis::NodeConnection::Use::Commands, now())
    , m_monitor(m_scheduler, client.link(), optionsFor(client, node), redis::NodeConnection::Use::Monitor, now())
{
    QObject::connect(&m_monitor, &redis::NodeConnection::published, &m_monitor,
                     [this](const redis::Reply& line) { read(line.bytes); });
    QObject::connect(&m_monitor, &redis::NodeConnection::closed, &m_monitor,
                     [this](const Error& error) { m_trouble = error.message; });
}

redis::FutureReply MonitoredNode::ask(redis::NodeConnection& connection, const redis::Command& command)
{
    const Promise<Result<redis::Reply>> promise(m_scheduler);
    connection.send(command, [promise](Result<redis::Reply> reply) {
        promise.fulfil(reply ? std::move(*reply).toResult() : std::move(reply));
    });
    return promise.future();
}

Task<Result<MonitoredNode::ClockReading>> MonitoredNode::measure()
{
    for (int sample = 0; sample < 4; ++sample) {
        const auto sentAt = now();
        const auto pong = co_await ask(m_pings, redis::Command("PING"));
        if (!pong && pong.error().code == ErrorCode::Denied)
            co_return fail(
                ErrorCode::Denied,
                Tr::tr("A trace needs the right +ping, to see whether it keeps up. %1").arg(pong.error().message));
        if (!pong)
            co_return fail(pong.error());
        m_roundTrip = std::min(m_roundTrip, now() - sentAt);
    }
    const auto sentAt = now();
    const auto time = co_await ask(m_pings, redis::Command("TIME"));
    const auto error = (now() - sentAt) / 2;
    ClockReading reading{.ahead = std::chrono::system_clock::now().time_since_epoch() - now().time_since_epoch(),
                         .error = 1h};
    if (time) {
        const auto told =
            std::chrono::seconds((*time)[0].bytes.toUInt()) + std::chrono::microseconds((*time)[1].bytes.toUInt());
        reading = {.ahead = told - (sentAt + error).time_since_epoch(), .error = error};
    }
    co_return reading;
}

redis::FutureReply MonitoredNode::open(Duration clockError)
{
    m_clockError = clockError;
    return ask(m_monitor, redis::Command("MONITOR"));
}

void MonitoredNode::read(const QByteArray& text)
{
    m_bytesSince += text.size();
    if (!m_line.parse({text.constData(), static_cast<size_t>(text.size())})) {
        m_trouble = Tr::tr("%1 does not answer MONITOR as Redis does.").arg(m_label);
        return;
    }
    m_line.at -= m_clockError;
    m_decoder.add(m_line);
    if (!m_line.isInScript())
        m_reached = m_line.at;
    if (m_line.words.back() != m_marker)
        ++m_commands;
    else if (!m_unseen.empty())
        m_unseen.pop_front();
}

QString MonitoredNode::check()
{
    const auto moment = now();
    if (m_countedSince == TimePoint())
        m_countedSince = m_lastQuickAnswer = m_checkedAt = moment;
    const auto limit = moment - longestTrouble - m_roundTrip;
    const bool isBehind = !m_unseen.empty() && m_unseen.front() < limit;
    if (!m_trouble.isEmpty())
        return m_trouble;
    if (m_checkedAt < limit || (isBehind && m_unanswered.size() < m_unseen.size()))
        return Tr::tr("lockscope fell behind %1, and hung up so that it would not have to buffer.").arg(m_label);
    if (isBehind || m_lastQuickAnswer < limit)
        return Tr::tr("%1 slowed down, so lockscope hung up.").arg(m_label);
    if (hasBecomeTooBusy())
        return Tr::tr("%1 became too busy to trace, so lockscope hung up.").arg(m_label);

    m_checkedAt = moment;
    m_unanswered.push_back(moment);
    m_unseen.push_back(moment);
    m_pings.send(redis::Command("PING", QByteArray::fromStdString(m_marker)), [this](const Result<redis::Reply>&) {
        if (now() - m_unanswered.front() < 2 * m_roundTrip + 50ms)
            m_lastQuickAnswer = now();
        m_unanswered.pop_front();
    });
    return {};
}

bool MonitoredNode::hasBecomeTooBusy()
{
    // Above what a trace may start at, so that one near that limit is not cut short by chance.
    constexpr double mostShare = 0.5;
    const double seconds = toSeconds(now() - m_countedSince);
    if (seconds < 0.4)
        return false;
    m_countedSince = now();
    const auto commands = m_commands - std::exchange(m_commandsThen, m_commands);
    return monitorShareFor(static_cast<double>(commands) / seconds,
                           static_cast<double>(std::exchange(m_bytesSince, 0)) / seconds)
         > mostShare;
}

void MonitoredNode::hangUp()
{
    m_monitor.breakOff({});
    m_pings.breakOff({});
    m_decoder.endScript(false);
}

} // namespace lockscope::trace
