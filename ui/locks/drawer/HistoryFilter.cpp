#include "ui/locks/drawer/HistoryFilter.h"

#include "lockscope/inspect/text/Text.h"
#include "ui/widgets/ConfirmDialog.h"
#include "ui/widgets/Controls.h"

#include <QComboBox>
#include <QDateTimeEdit>
#include <QPushButton>

namespace lockscope::ui {

HistoryFilter::HistoryFilter()
    : m_events(named("historyEvents", new QComboBox))
    , m_time(named("historyTime", new QComboBox))
{
    m_events->setAccessibleName(tr("Events"));
    m_events->addItem(tr("All events"));
    m_events->addItem(tr("Trouble only"), "flagged,blocked,expired,force-released,interrupted");
    for (const auto& [kind, name] : inspect::eventKindNames) {
        if (kind != inspect::EventKind::Renewed)
            m_events->addItem(labelOf(kind), name);
    }
    m_time->setAccessibleName(tr("Time"));
    m_time->addItem(tr("Any time"));
    m_time->addItem(tr("Last hour"), "1");
    m_time->addItem(tr("Last 12 hours"), "12");
    m_time->addItem(tr("Last 7 days"), "168");
    m_time->addItem(tr("Between…"), "range");

    auto* row = makeLayout<QHBoxLayout>(this);
    row->addWidget(m_events);
    row->addWidget(m_time);
    connect(m_events, &QComboBox::currentIndexChanged, this, &HistoryFilter::changed);
    connect(m_time, &QComboBox::activated, this, [this] {
        if (m_time->currentData() == "range")
            askForRange();
        else
            chooseTime();
    });
}

void HistoryFilter::chooseTime()
{
    m_timeIndex = m_time->currentIndex();
    Q_EMIT changed();
}

void HistoryFilter::askForRange()
{
    const auto nowMs = wallClock().count();
    const auto [fromMs, toMs] = m_range.value_or(std::pair(nowMs - 1h / 1ms, nowMs));
    auto* dialog = new ConfirmDialog(tr("Show the events between two times"), tr("Show"), this);
    const auto addTime = [dialog](const char* name, const QString& label, qint64 timeMs) {
        auto* field = named(name, new QDateTimeEdit(QDateTime::fromSecsSinceEpoch(timeMs / 1000)));
        field->setDisplayFormat("yyyy-MM-dd HH:mm:ss");
        dialog->addField(label, field);
        return field;
    };
    auto* from = addTime("historyFrom", tr("&From"), fromMs);
    auto* to = addTime("historyTo", tr("&To"), toMs);
    dialog->markHarmless();
    connect(dialog, &QDialog::rejected, this, [this] { m_time->setCurrentIndex(m_timeIndex); });
    connect(dialog, &QDialog::accepted, this, [this, from, to] {
        const auto [first, last] = std::minmax({from->dateTime(), to->dateTime()});
        m_range = {first.toMSecsSinceEpoch(), last.toMSecsSinceEpoch() + 999};
        m_time->setItemText(m_time->currentIndex(),
                            tr("%1 to %2…").arg(first.toString("MM-dd HH:mm"), last.toString("MM-dd HH:mm")));
        chooseTime();
    });
    dialog->open();
}

void HistoryFilter::narrow(inspect::StoreQuery& query) const
{
    query.events = m_events->currentData().toString().split(u',', Qt::SkipEmptyParts);
    const auto time = m_time->itemData(m_timeIndex);
    if (time == "range")
        std::tie(query.sinceMs, query.untilMs) = *m_range;
    else if (time.isValid())
        query.sinceMs = (wallClock() - time.toInt() * 1h).count();
}

bool HistoryFilter::isSet() const
{
    return m_events->currentIndex() > 0 || m_timeIndex > 0;
}

} // namespace lockscope::ui
