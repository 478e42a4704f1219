#include "ui/locks/drawer/LivePanes.h"

#include "lockscope/base/text/Units.h"
#include "ui/locks/text/Wording.h"
#include "ui/plots/PainterCanvas.h"
#include "ui/session/Session.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/TableView.h"

#include <QCheckBox>
#include <QPainter>

namespace lockscope::ui {

namespace {

enum HotColumn { HotName, HotRate, HotReleases, HotHolders };

/// A holder's place here gives it its number and its colour. It is by name, so that it lasts as the strip moves on.
QByteArrayList ownersIn(const QList<inspect::HoldSpan>& timeline)
{
    QByteArrayList owners;
    for (const auto& span : timeline)
        owners << span.owner;
    std::ranges::sort(owners);
    owners.erase(std::ranges::unique(owners).begin(), owners.end());
    return owners;
}

QString keyToHolders(const QList<inspect::HoldSpan>& timeline, const inspect::ClientNames& clientNames)
{
    QStringList lines;
    for (const auto& owner : ownersIn(timeline))
        lines << Tr::tr("%1: %2").arg(formatCount(lines.size() + 1), shortOwner(owner, clientNames));
    return lines.join(u", ");
}

RecordModel<inspect::HotLock>::Format hotLockFormat(const Session& session)
{
    using enum Heading::Look;
    return {
        .headings = {{Tr::tr("Lock"), 26, Code},
                     {Tr::tr("Releases"), 14, Figure},
                     {Tr::tr("Total"), 8, Figure, 0, Tr::tr("Releases since it became hot.")},
                     {Tr::tr("Holders in the last %1 (a sample)").arg(briefDuration(inspect::HotLock::window))}},
        .cellOf = [&session](const inspect::HotLock& lock, int column) -> Cell {
            switch (column) {
            case HotName:
                return nameCell(lock.name);
            case HotRate:
                return {rateOf(lock)};
            case HotReleases:
                return {formatCount(lock.releases), Tone::Muted};
            default:
                return {keyToHolders(lock.timeline, session.clientNames())};
            }
        },
        .isSame = [](const inspect::HotLock& a, const inspect::HotLock& b) { return a.name == b.name; },
    };
}

/// Readers hold together, so each span goes in the first lane that is free.
QList<int> lanesOf(const QList<inspect::HoldSpan>& timeline)
{
    QList<int> lanes;
    std::vector<qint64> ends;
    for (const auto& span : timeline) {
        auto lane = std::ranges::find_if(ends, [&span](qint64 end) { return end <= span.fromMs; });
        if (lane == ends.end())
            lane = ends.emplace(ends.end());
        *lane = span.toMs.value_or(std::numeric_limits<qint64>::max());
        lanes << static_cast<int>(lane - ends.begin());
    }
    return lanes;
}

class TimelineDelegate : public CellDelegate {
public:
    TimelineDelegate(const RecordModel<inspect::HotLock>& model, const Session& session, QObject* parent)
        : CellDelegate(parent)
        , m_model(model)
        , m_session(session)
    {
    }

protected:
    void paintContent(QPainter& painter, const QRect& area, const QModelIndex& index) const override
    {
        const QRectF strip = area.adjusted(0, theme::gap / 2, 0, -theme::gap / 2);
        const auto end = QDateTime::currentMSecsSinceEpoch();
        const auto placeOf = [&](qint64 time) {
            const auto age = static_cast<double>(end - time) / toMilliseconds(inspect::HotLock::window);
            return strip.right() - std::clamp(age, 0.0, 1.0) * strip.width();
        };

        painter.fillRect(strip, theme::wash(Tone::Muted));
        painter.setFont(theme::font(TextStyle::Caption));
        PainterCanvas canvas(painter);
        const auto& timeline = m_model.rowAt(index.row()).timeline;
        const auto owners = ownersIn(timeline);
        const auto lanes = lanesOf(timeline);
        const int laneCount = lanes.isEmpty() ? 1 : std::ranges::max(lanes) + 1;
        for (qsizetype drawn = 0; const auto& span : timeline) {
            auto bar = strip;
            bar.setHeight(strip.height() / laneCount);
            bar.translate(0, bar.height() * lanes[drawn++]);
            bar.setLeft(placeOf(span.fromMs));
            bar.setRight(std::max(bar.left() + 1, placeOf(span.toMs.value_or(end)) - 1));
            const auto place = static_cast<int>(owners.indexOf(span.owner));
            painter.fillRect(bar, faded(theme::seriesColor(place), 0.45F));
            const auto owner = shortOwner(span.owner, m_session.clientNames());
            const auto label = report::tagSize(canvas, owner).width() <= bar.width() ? owner : formatCount(place + 1);
            report::drawTextIfItFits(canvas, bar, label);
        }
    }

private:
    const RecordModel<inspect::HotLock>& m_model;
    const Session& m_session;
};

} // namespace

EventsPane::EventsPane(Session& session)
    : Pane(session)
    , m_model(new RecordModel<inspect::ObservedEvent>(eventFormat(session, EventSource::Live), this))
    , m_pause(named("pauseEvents", new QCheckBox(tr("Pause"))))
{
    layOut("events", tr("Events"), *m_model, {m_pause});
    connect(&session, &Session::refreshed, this, &EventsPane::refresh);
    connect(&session, &Session::serverChanged, this, [this] {
        m_pause->setChecked(false);
        refresh();
    });
    connect(&table(), &TableView::activated, this, [this](const QModelIndex& index) {
        if (const auto name = m_model->rowAt(index.row()).name; !name.isEmpty())
            Q_EMIT lockRequested(name);
    });
}

void EventsPane::refresh()
{
    if (!isVisible())
        return;
    const auto snapshot = session().shown();
    if (!m_pause->isChecked())
        m_events = snapshot->events;

    std::vector<inspect::ObservedEvent> rows;
    std::ranges::copy_if(
        std::as_const(m_events), std::back_inserter(rows), [this](const inspect::ObservedEvent& event) {
            return search().isEmpty() || search().matchesName(event.name) || search().matchesOwner(event.owner);
        });
    m_model->setRows(rows);
    if (snapshot->past)
        explain(tr("The last minute or more before this moment."), tr("Nothing happened just before this moment."));
    else
        explain(blindSpotsOf(snapshot->status.feed), tr("Nothing has happened yet."));
}

Exportable EventsPane::exportable() const
{
    return exportableOf("events", m_model->rows());
}

HottestPane::HottestPane(Session& session)
    : Pane(session)
    , m_model(new RecordModel<inspect::HotLock>(hotLockFormat(session), this))
{
    layOut("hottest", tr("Hottest locks"), *m_model);
    table().setItemDelegateForColumn(HotHolders, new TimelineDelegate(*m_model, session, this));
    connect(&session, &Session::refreshed, this, &HottestPane::refresh);
    connect(&session, &Session::serverChanged, this, &HottestPane::refresh);
    connect(&table(), &TableView::activated, this,
            [this](const QModelIndex& index) { Q_EMIT lockRequested(QByteArray(m_model->rowAt(index.row()).name)); });
}

void HottestPane::refresh()
{
    if (!isVisible())
        return;
    const auto snapshot = session().shown();
    const auto isSought = [this](const inspect::HoldSpan& span) { return search().matchesOwner(span.owner); };
    std::vector<inspect::HotLock> rows;
    std::ranges::copy_if(snapshot->hottest, std::back_inserter(rows), [&](const inspect::HotLock& lock) {
        return search().isEmpty() || search().matchesName(lock.name) || std::ranges::any_of(lock.timeline, isSought);
    });
    m_model->setRows(rows);
    explain(tr("Holders are sampled; short holds may be missed. Each holder has a number and a colour."),
            snapshot->past ? tr("A recording does not have these.") : tr("No lock is changing hands."));
}

Exportable HottestPane::exportable() const
{
    return exportableOf("hottest-locks", m_model->rows());
}

} // namespace lockscope::ui
