#include "ui/session/Playback.h"

namespace lockscope::ui {

Playback::Playback(BackgroundWork& background)
    : m_background(background)
{
    m_nextIndex.setSingleShot(true);
    m_nextIndex.callOnTimeout(this, &Playback::readIndex);
}

void Playback::setOwnRecording(const QString& path)
{
    m_ownPath = path;
    use({});
}

void Playback::goLive()
{
    if (isFile())
        return use({});
    m_timeMs.reset();
    if (std::exchange(m_snapshot, nullptr))
        Q_EMIT moved();
}

void Playback::open(const QString& path)
{
    use(path);
}

void Playback::use(const QString& file)
{
    m_file = file;
    m_timeMs.reset();
    m_focus.reset();
    m_zoom.reset();
    m_index.reset();
    m_snapshot =
        isFile() ? std::make_shared<inspect::Snapshot>(inspect::Snapshot{.past = inspect::PastMoment()}) : nullptr;
    readIndex();
    Q_EMIT indexChanged();
    Q_EMIT moved();
}

void Playback::seek(qint64 timeMs)
{
    m_timeMs = timeMs;
    // At once, so that nothing can be released under a past time.
    if (!m_snapshot)
        show(timeMs, inspect::Snapshot{.past = inspect::PastMoment{.timeMs = timeMs}});
    readMoment();
}

void Playback::setFocus(const std::optional<QByteArray>& name)
{
    if (std::exchange(m_focus, name) != name)
        readMoment();
}

void Playback::setIndexWanted(bool isWanted)
{
    m_isIndexWanted = isWanted;
    readIndex();
}

void Playback::zoomTo(std::optional<inspect::TimeRange> range)
{
    m_zoom = range;
    readIndex();
    Q_EMIT indexChanged();
}

inspect::TimeRange Playback::range() const
{
    if (m_zoom || !m_index || !*m_index)
        return m_zoom.value_or(inspect::TimeRange());
    // The window's own may go back for months.
    const auto all = (*m_index)->range;
    return isFile() ? all : inspect::TimeRange{std::max(all.fromMs, all.toMs - 24h / 1ms), all.toMs};
}

void Playback::readIndex()
{
    if (!(m_isIndexWanted || isFile()) || path().isEmpty() || std::exchange(m_isReadingIndex, true))
        return;
    auto wanted = m_zoom;
    if (const auto nowMs = wallClock().count(); !wanted && !isFile())
        wanted = {nowMs - 24h / 1ms, nowMs + 1min / 1ms};
    m_background.run(
        this, [file = path(), wanted] { return inspect::Recording(file).index(wanted); },
        [this, file = path(), zoom = m_zoom, start = now()](const Result<inspect::RecordingIndex>& index) {
            m_isReadingIndex = false;
            if (file != path() || zoom != m_zoom)
                return readIndex();
            m_index = index;
            m_nextIndex.start(std::chrono::floor<Milliseconds>(1s + 20 * (now() - start)));
            Q_EMIT indexChanged();
            if (isFile() && !index && !m_timeMs)
                show(0, fail(index.error()));
            else if (isFile() && !m_timeMs)
                seek(index->incidents.isEmpty() ? index->range.toMs
                                                : std::max(index->incidents.first().fromMs, index->range.fromMs));
        });
}

void Playback::readMoment()
{
    if (!m_timeMs || std::exchange(m_isReadingMoment, true))
        return;
    m_background.run(
        this,
        [file = path(), timeMs = *m_timeMs, focus = m_focus] { return inspect::Recording(file).at(timeMs, focus); },
        [this, file = path(), timeMs = *m_timeMs, focus = m_focus](const Result<inspect::Snapshot>& read) {
            m_isReadingMoment = false;
            if (file != path() || timeMs != m_timeMs || focus != m_focus)
                readMoment();
            if (file == path() && m_timeMs)
                show(timeMs, read);
        });
}

void Playback::show(qint64 timeMs, const Result<inspect::Snapshot>& read)
{
    auto snapshot = read.value_or(inspect::Snapshot{.past = inspect::PastMoment{.timeMs = timeMs}});
    if (!read)
        snapshot.status = {.contact = inspect::ConnectionState::Lost, .error = read.error()};
    m_snapshot = std::make_shared<const inspect::Snapshot>(std::move(snapshot));
    Q_EMIT moved();
}

} // namespace lockscope::ui
