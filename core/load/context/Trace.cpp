#include "lockscope/load/context/Trace.h"

namespace lockscope::load::engine {

void EventBuffer::begin(TimePoint start, const redis::Server& server)
{
    const std::scoped_lock lock(m_mutex);
    m_trace.start = start;
    m_trace.server = server;
}

void EventBuffer::addClient(const QByteArray& clientId, const analysis::ContenderId& client)
{
    const std::scoped_lock lock(m_mutex);
    if (std::cmp_less(m_trace.clients.size(), Trace::capacity))
        m_trace.clients.insert(clientId, client);
}

void EventBuffer::add(std::span<const analysis::LockEvent> events)
{
    const std::scoped_lock lock(m_mutex);
    const auto room = Trace::capacity - m_trace.events.size();
    std::ranges::copy(events.first(std::min(events.size(), room)), std::back_inserter(m_trace.events));
}

std::optional<size_t> EventBuffer::add(Trace::SentCommand command)
{
    const std::scoped_lock lock(m_mutex);
    if (m_trace.commands.size() == Trace::capacity)
        return std::nullopt;
    m_trace.commands.push_back(std::move(command));
    return m_trace.commands.size() - 1;
}

void EventBuffer::addReply(size_t command, const redis::Reply& reply)
{
    const std::scoped_lock lock(m_mutex);
    m_trace.commands[command].reply = reply;
}

void EventBuffer::addSample(size_t command, const Trace::LockSample& sample)
{
    const std::scoped_lock lock(m_mutex);
    m_trace.commands[command].samples.push_back(sample);
}

Trace EventBuffer::trace() const
{
    const std::scoped_lock lock(m_mutex);
    return m_trace;
}

} // namespace lockscope::load::engine
