#include "lockscope/load/engine/EventStream.h"

#include "lockscope/load/engine/Tape.h"
#include "lockscope/locks/LockClient.h"

namespace lockscope::load::engine {

EventStream::EventStream(Metrics& metrics, Checker& checker, Tape* tape)
    : m_metrics(metrics)
    , m_checker(checker)
    , m_tape(tape)
{
}

void EventStream::listenTo(LockClient& client, size_t group, const std::stop_token& life)
{
    QObject::connect(&client, &LockClient::renewed, &client, [this, group](const QByteArray&, Owner, Duration left) {
        add({.kind = Event::Kind::Renewed, .who = {.group = static_cast<int>(group)}, .span = left});
    });
    QObject::connect(&client, &LockClient::rolledBack, &client, [this, life](Owner owner) {
        if (const auto who = m_gatherers.constFind(owner.id()); who != m_gatherers.cend() && !life.stop_requested())
            add({.kind = Event::Kind::RolledBack, .who = *who});
    });
    QObject::connect(&client, &LockClient::memberTaken, &client,
                     [this](Owner owner, const QByteArray& taken, const QByteArray& next) {
                         const auto& keys = m_metrics.keys();
                         if (const auto who = m_gatherers.constFind(owner.id()); who != m_gatherers.cend()) {
                             add({.kind = Event::Kind::Gathered,
                                  .who = *who,
                                  .slot = *keys.slotOf(taken),
                                  .wanted = *keys.slotOf(next)});
                         }
                     });
}

void EventStream::addBacklog(size_t group, Duration span, qint64 count, TimePoint at)
{
    add({.kind = Event::Kind::NeverStarted,
         .who = {.group = static_cast<int>(group)},
         .span = span,
         .count = count,
         .at = at});
}

void EventStream::add(const Event& event)
{
    constexpr size_t batchSize = 512;
    m_batch.push_back(event);
    if (m_batch.size() == batchSize)
        flush();
}

void EventStream::flush()
{
    m_metrics.consume(m_batch);
    if (m_tape != nullptr)
        m_tape->add(m_batch);
    m_batch.clear();
}

} // namespace lockscope::load::engine
