#include "lockscope/inspect/Tracker.h"

#include "lockscope/inspect/Search.h"
#include "lockscope/locks/Keys.h"

namespace lockscope::inspect {

namespace {

constexpr qsizetype locksPerRound = 1500;
constexpr Duration roundInterval = 250ms;
/// A handful of locks can be read more often for less, which sharpens their sawtooth.
constexpr qsizetype fewLocks = 200;
constexpr Duration roundIntervalForFew = 100ms;

constexpr Duration channelInterval = 500ms;
constexpr Duration refusedChannelInterval = 30s;
constexpr Duration shortestRetryPause = 250ms;
constexpr Duration longestRetryPause = 2s;

} // namespace

Tracker::Tracker(Clock& clock, WatchOptions options)
    : m_options(std::move(options))
    , m_clock(clock)
    , m_client(redis::Client::create(clock, {.server = m_options.server, .access = redis::Access::ReadOnly}))
    , m_channels(*m_client, m_status.nodes)
    , m_reader(*m_client, &m_channels, m_options.formats)
    , m_table(m_options.rules)
    , m_scope(clock)
    , m_rollCall(*m_client, m_status.nodes, m_scope)
{
    connect(&m_client->link(), &redis::Link::commandSent, this, [this] { ++m_commandsSent; });
    m_scope.spawn(keepReading());
    if (m_options.discovery == Discovery::Scan)
        startScan();
}

Tracker::~Tracker()
{
    breakOff();
    m_scope.join();
}

Task<> Tracker::close()
{
    breakOff();
    return m_scope.drain();
}

void Tracker::breakOff()
{
    blockSignals(true);
    m_scanStop.request_stop();
    m_scope.stop();
    m_client->link().cut();
}

Snapshot Tracker::snapshot() const
{
    return {.locks = m_table.listed(), .focus = m_table.focus(), .status = m_status};
}

void Tracker::setFocus(const std::optional<QByteArray>& name)
{
    m_table.setFocus(name);
    m_focusChanged.ring();
}

Task<> Tracker::keepReading()
{
    auto retryPause = shortestRetryPause;
    while (!m_scope.isStopping() && m_status.contact != Contact::Rejected) {
        const auto startedAt = now();
        const auto round = co_await readRound();
        report(round);

        // However slow the server is, it gets as long a rest as the round took.
        const auto took = now() - startedAt;
        const auto interval = m_table.size() <= fewLocks ? roundIntervalForFew : roundInterval;
        const auto rest = round ? std::max(interval - took, std::min<Duration>(took, 1s)) : retryPause;
        retryPause = round ? shortestRetryPause : std::min(retryPause * 2, longestRetryPause);
        m_roundDue = round ? now() + rest + 2 * took + 500ms : TimePoint();
        co_await m_focusChanged.wait(m_clock, now() + rest, m_scope.stopToken());
    }
}

Task<Result<>> Tracker::readRound()
{
    const auto nodesChanged = co_await m_rollCall.call();
    if (!nodesChanged)
        co_return fail(nodesChanged.error());
    if (*nodesChanged || m_status.readError)
        m_table.noteBreak();

    auto names = co_await findNewlyContended();
    if (!names)
        co_return fail(names.error());
    if (!isRushing())
        *names += m_table.takeTurns(locksPerRound);
    if (const auto& focus = m_table.focus())
        *names << focus->name;
    std::ranges::sort(*names);
    names->erase(std::ranges::unique(*names).begin(), names->end());

    qsizetype readCount = 0;
    auto read = co_await readAll(std::move(*names), &readCount);
    m_status.readError.reset();
    if (read || !m_status.nodes.isCluster() || readCount == 0)
        co_return read;
    m_status.readError = read.error();
    co_return Result<>();
}

Task<Result<QByteArrayList>> Tracker::findNewlyContended()
{
    QByteArrayList fresh;
    const auto startedAt = now();
    if (m_options.discovery == Discovery::FocusOnly || startedAt < m_channelsDue)
        co_return fresh;

    const auto channels = co_await m_channels.list();
    if (!channels && channels.error().code != ErrorCode::Denied)
        co_return fail(channels.error());
    m_status.channelError = channels ? std::nullopt : std::optional(channels.error());
    if (!channels) {
        m_channelsDue = now() + refusedChannelInterval;
        co_return fresh;
    }

    QSet<QByteArray> contended;
    for (const auto& channel : *channels) {
        for (const auto& name : keys::namesOfChannel(channel))
            contended << name;
    }
    for (const auto& name : std::as_const(contended)) {
        const auto known = m_table.find(name);
        if (known ? !known->state().hasWaiters() : matchesGlob(name, m_options.match))
            fresh << name;
    }
    m_contended = std::move(contended);
    // The server walks all of its channels for this.
    m_channelsDue = now() + std::clamp<Duration>((now() - startedAt) * 10, channelInterval, 5s);
    co_return fresh;
}

Task<Result<>> Tracker::readAll(QByteArrayList names, qsizetype* readCount)
{
    names.removeIf([this](const QByteArray& name) {
        const auto obstacle = m_status.nodes.obstacleTo(name);
        if (obstacle)
            m_table.record(name, fail(*obstacle));
        return obstacle.has_value();
    });
    std::vector<Task<Result<LockState>>> looks;
    for (const auto& name : std::as_const(names))
        looks.push_back(look(name));

    Result<> outcome;
    for (size_t index = 0; const auto& name : std::as_const(names)) {
        auto& pending = looks[index++];
        auto state = co_await pending;
        if (now() > m_roundDue)
            m_table.noteBreak();
        if (!state && !concernsOneKey(state.error())) {
            outcome = fail(state.error());
            continue;
        }
        m_table.record(name, std::move(state));
        if (readCount)
            ++*readCount;
    }
    co_return outcome;
}

Task<Result<LockState>> Tracker::look(QByteArray name)
{
    const auto known = m_table.find(name);
    if (!known) {
        // A contended lock can be caught between two holders.
        constexpr int attempts = 4;
        auto state = co_await m_reader.lookUp(name);
        for (int tried = 1; tried < attempts && state && !state->isHeld() && state->waitingClients > 0; ++tried)
            state = co_await m_reader.lookUp(name);
        co_return state;
    }

    const auto& last = known->state();
    const bool isQuiet = !last.hasWaiters() && !m_contended.contains(name) && !m_status.channelError;
    const bool isFocus = m_table.focus() && m_table.focus()->name == name;
    const auto depth = isQuiet && !isFocus ? LockReader::Depth::Brief : LockReader::Depth::Thorough;
    co_return co_await m_reader.reread(last, depth);
}

void Tracker::report(const Result<>& round)
{
    if (round) {
        m_status.contact = Contact::Live;
        m_status.error.reset();
        m_status.refreshedAt = now();
    } else {
        m_status.contact = round.error().code == ErrorCode::Authentication ? Contact::Rejected : Contact::Lost;
        m_status.error = round.error();
    }
    if (m_status.contact == Contact::Rejected)
        stopScan();
    if (const auto span = now() - m_countingSince; span >= 1s) {
        m_status.commandsPerSecond = static_cast<double>(std::exchange(m_commandsSent, 0)) / toSeconds(span);
        m_countingSince += span;
    }
    m_roundEnded.ring();
    Q_EMIT updated();
}

} // namespace lockscope::inspect
