#include "lockscope/load/clients/EventStream.h"

#include "lockscope/locks/LockClient.h"

namespace lockscope::load::engine {

EventStream::EventStream(RunContext& context)
    : m_context(context)
{
}

void EventStream::listenTo(LockClient& client, size_t group, const std::stop_token& life)
{
    QObject::connect(&client, &LockClient::renewed, &client, [this, group](const QByteArray&, Owner, Duration left) {
        add({.kind = analysis::LockEvent::Kind::Renewed, .who = {.group = static_cast<int>(group)}, .span = left});
    });
    QObject::connect(&client, &LockClient::rolledBack, &client, [this, life](Owner owner) {
        if (const auto who = m_gatherers.constFind(owner.id()); who != m_gatherers.cend() && !life.stop_requested())
            add({.kind = analysis::LockEvent::Kind::RolledBack, .who = *who});
    });
    QObject::connect(&client, &LockClient::memberTaken, &client,
                     [this](Owner owner, const QByteArray& taken, const QByteArray& next) {
                         const auto& keys = m_context.locks.keys;
                         if (const auto who = m_gatherers.constFind(owner.id()); who != m_gatherers.cend()) {
                             add({.kind = analysis::LockEvent::Kind::Gathered,
                                  .who = *who,
                                  .lockId = *keys.idOf(taken),
                                  .wanted = *keys.idOf(next)});
                         }
                     });
}

void EventStream::addBacklog(size_t group, Duration span, qint64 count, TimePoint at)
{
    add({.kind = analysis::LockEvent::Kind::NeverStarted,
         .who = {.group = static_cast<int>(group)},
         .span = span,
         .count = count,
         .at = at});
}

void EventStream::add(const analysis::LockEvent& event)
{
    constexpr size_t batchSize = 512;
    m_batch.push_back(event);
    if (m_batch.size() == batchSize)
        flush();
}

void EventStream::flush()
{
    m_context.metrics.consume(m_batch);
    if (auto& eventBuffer = m_context.locks.eventBuffer)
        eventBuffer->add(m_batch);
    m_batch.clear();
}

} // namespace lockscope::load::engine
