#include "ui/load/results/RunStrip.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/report/text/Summary.h"
#include "ui/widgets/Controls.h"

#include <QAction>
#include <QComboBox>

namespace lockscope::ui {

RunStrip::RunStrip()
    : m_tabs(named("runs", makeTabBar(tr("Runs"), "pills")))
    , m_baselines(named("baseline", new QComboBox))
    , m_earlier(named("earlierRun", new QAction(tr("&Earlier Run"), this)))
    , m_later(named("laterRun", new QAction(tr("&Later Run"), this)))
    , m_compare(named("compareRuns", new QAction(tr("&Compare with the Run Before"), this)))
{
    m_earlier->setShortcut(Qt::ALT | Qt::Key_Left);
    m_later->setShortcut(Qt::ALT | Qt::Key_Right);
    m_compare->setShortcut(Qt::CTRL | Qt::Key_D);
    m_compare->setCheckable(true);
    m_baselines->setAccessibleName(tr("The run to compare with"));
    m_baselines->setToolTip(plainToolTip(tr("The other run is drawn faintly behind this one.")));
    theme::keepScaled(this, [this] { m_baselines->setFixedWidth(theme::widthOfDigits(28)); });

    auto* row = makeLayout<QHBoxLayout>(this);
    row->addWidget(m_tabs, 1);
    row->addWidget(m_baselines);

    connect(m_tabs, &QTabBar::currentChanged, this, [this] { compareWith(m_baseline); });
    connect(m_baselines, &QComboBox::currentIndexChanged, this,
            [this] { compareWith(recordAt(m_baselines->currentData().toInt())); });
    connect(m_earlier, &QAction::triggered, this, [this] { m_tabs->setCurrentIndex(m_tabs->currentIndex() - 1); });
    connect(m_later, &QAction::triggered, this, [this] { m_tabs->setCurrentIndex(m_tabs->currentIndex() + 1); });
    connect(m_compare, &QAction::triggered, this, &RunStrip::toggleComparison);
    showTitles();
}

ResultRecord& RunStrip::add(ResultRecord record, const ResultRecord* baseline)
{
    const QSignalBlocker blocker(m_tabs);
    if (m_records.size() < mostRecords) {
        m_tabs->addTab({});
    } else {
        m_records.erase(std::ranges::find_if(
            m_records, [&](const ResultRecord& it) { return it.isFinished() && &it != baseline && &it != current(); }));
    }
    auto& added = m_records.emplace_back(std::move(record));
    m_tabs->setCurrentIndex(m_tabs->count() - 1);
    compareWith(baseline);
    return added;
}

void RunStrip::choose(const QString& title)
{
    if (const auto found = std::ranges::find(m_records, title, &ResultRecord::title); found != m_records.end())
        m_tabs->setCurrentIndex(static_cast<int>(std::distance(m_records.begin(), found)));
}

void RunStrip::markSaved(const QString& title)
{
    for (auto& record : m_records)
        record.isSaved = record.isSaved || record.title == title;
}

QStringList RunStrip::unsaved() const
{
    QStringList titles;
    for (const auto& record : m_records) {
        if (!record.isSaved)
            titles << record.title;
    }
    return titles;
}

ResultRecord* RunStrip::recordAt(int index)
{
    return index < 0 ? nullptr : &*std::next(m_records.begin(), index);
}

ResultRecord* RunStrip::current()
{
    return recordAt(m_tabs->currentIndex());
}

const ResultRecord* RunStrip::baseline() const
{
    return m_baseline;
}

void RunStrip::compareWith(const ResultRecord* baseline)
{
    m_baseline = baseline == current() ? nullptr : baseline;
    showTitles();
    Q_EMIT chosen();
}

void RunStrip::toggleComparison()
{
    compareWith(m_baseline ? nullptr : recordAt(m_tabs->currentIndex() - 1));
}

void RunStrip::showTitles()
{
    const QSignalBlocker blocker(m_baselines);
    m_baselines->clear();
    m_baselines->addItem(tr("No comparison"), -1);
    for (int index = 0; const auto& record : m_records) {
        const auto mark = record.mark();
        const auto title = fontMetrics().elidedText(record.title, Qt::ElideMiddle, widthOfLetters(fontMetrics(), 24));
        const bool hasFigure = record.isFinished() && record.sweep() == nullptr;
        m_tabs->setTabText(
            index,
            withoutMnemonic(hasFigure ? tr("%1 · %2").arg(title, formatRate(record.run().throughput())) : title));
        m_tabs->setTabIcon(index, theme::icon(mark.icon, mark.tone));
        m_tabs->setTabToolTip(index, plainToolTip(QStringList{report::titleOf(record.run()),
                                                              record.isFinished() ? record.summary() : mark.word}
                                                      .join(u'\n')
                                                      .trimmed()));
        if (&record != current())
            m_baselines->addItem(tr("Compared with %1").arg(title), index);
        if (&record == m_baseline)
            m_baselines->setCurrentIndex(m_baselines->count() - 1);
        ++index;
    }

    const int place = m_tabs->currentIndex();
    m_earlier->setEnabled(place > 0);
    m_later->setEnabled(place + 1 < m_tabs->count());
    m_compare->setEnabled(place > 0 || m_baseline != nullptr);
    m_compare->setChecked(m_baseline != nullptr);
    setVisible(m_records.size() > 1);
}

} // namespace lockscope::ui
