#include "lockscope/load/clients/EventStream.h"

#include "lockscope/load/clients/EventBuffer.h"
#include "lockscope/locks/LockClient.h"

namespace lockscope::load::engine {

EventStream::EventStream(Metrics& metrics, Checker& checker, EventBuffer* eventBuffer)
    : m_metrics(metrics)
    , m_checker(checker)
    , m_eventBuffer(eventBuffer)
{
}

void EventStream::listenTo(LockClient& client, size_t group, const std::stop_token& life)
{
    QObject::connect(&client, &LockClient::renewed, &client, [this, group](const QByteArray&, Owner, Duration left) {
        add({.kind = LockEvent::Kind::Renewed, .who = {.group = static_cast<int>(group)}, .span = left});
    });
    QObject::connect(&client, &LockClient::rolledBack, &client, [this, life](Owner owner) {
        if (const auto who = m_gatherers.constFind(owner.id()); who != m_gatherers.cend() && !life.stop_requested())
            add({.kind = LockEvent::Kind::RolledBack, .who = *who});
    });
    QObject::connect(&client, &LockClient::memberTaken, &client,
                     [this](Owner owner, const QByteArray& taken, const QByteArray& next) {
                         const auto& keys = m_metrics.keys();
                         if (const auto who = m_gatherers.constFind(owner.id()); who != m_gatherers.cend()) {
                             add({.kind = LockEvent::Kind::Gathered,
                                  .who = *who,
                                  .slot = *keys.slotOf(taken),
                                  .wanted = *keys.slotOf(next)});
                         }
                     });
}

void EventStream::addBacklog(size_t group, Duration span, qint64 count, TimePoint at)
{
    add({.kind = LockEvent::Kind::NeverStarted,
         .who = {.group = static_cast<int>(group)},
         .span = span,
         .count = count,
         .at = at});
}

void EventStream::add(const LockEvent& event)
{
    constexpr size_t batchSize = 512;
    m_batch.push_back(event);
    if (m_batch.size() == batchSize)
        flush();
}

void EventStream::flush()
{
    m_metrics.consume(m_batch);
    if (m_eventBuffer != nullptr)
        m_eventBuffer->add(m_batch);
    m_batch.clear();
}

} // namespace lockscope::load::engine
