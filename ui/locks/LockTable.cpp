#include "ui/locks/LockTable.h"

#include "ui/locks/LockModel.h"
#include "ui/locks/Wording.h"

#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>

namespace lockscope::ui {

namespace {

constexpr int ttlColumn = static_cast<int>(LockColumn::Ttl);

class TtlDelegate : public CellDelegate {
public:
    TtlDelegate(const LockModel& model, QObject* parent)
        : CellDelegate(parent)
        , m_model(model)
    {
    }

protected:
    void paintContent(QPainter& painter, const QRect& area, const QModelIndex& index) const override
    {
        const auto& lock = m_model.lockAt(index.row());
        const auto left = m_model.ttlAt(index.row());
        const auto text = !left && lock.state().isHeld() ? QStringLiteral("∞") : describeTtl(lock.state(), left);
        const bool isStale = m_model.isStaleAt(index.row());
        const auto metrics = painter.fontMetrics();
        const int textWidth = std::max(metrics.horizontalAdvance(text), metrics.horizontalAdvance("00 min"));
        painter.setPen(theme::color(isStale ? Tone::Muted : Tone::Text));
        painter.drawText(area, Qt::AlignRight | Qt::AlignVCenter, text);

        constexpr double thickness = 6;
        QRectF bar(area.left(), area.top() + (area.height() - thickness) / 2, area.width() - textWidth - theme::gap,
                   thickness);
        if (!lock.state().isHeld() || bar.width() < thickness)
            return;

        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme::line());
        painter.drawRoundedRect(bar, thickness / 2, thickness / 2);

        const auto lease = std::max(inspect::toDuration(lock.history.lease()), Duration(1ms));
        bar.setWidth(bar.width() * std::min(1.0, toSeconds(left.value_or(lease)) / toSeconds(lease)));
        const auto color = theme::color(isStale ? Tone::Muted : markOf(lock.verdict).tone);
        painter.setBrush(QBrush(color, isStale ? Qt::Dense5Pattern : Qt::SolidPattern));
        painter.drawRoundedRect(bar, thickness / 2, thickness / 2);
    }

private:
    const LockModel& m_model;
};

} // namespace

LockTable::LockTable(LockModel& model)
    : m_model(model)
{
    setAccessibleName(tr("Locks"));
    setModel(&model);
    setItemDelegateForColumn(ttlColumn, new TtlDelegate(model, this));
    setColumnWidths({16, 0, 9, 15, 5, 7, 7, 15});
    horizontalHeader()->setSortIndicator(static_cast<int>(LockColumn::State), Qt::AscendingOrder);
    setSortingEnabled(true);
}

void LockTable::highlight(const std::optional<QByteArray>& name)
{
    const auto selected = selectedIndexes();
    if (name && !selected.isEmpty() && m_model.lockAt(selected.first().row()).state().name == *name)
        return;

    const QScopedValueRollback highlighting(m_isHighlighting, true);
    // A lock that comes back must not pull the view away from where the user has scrolled.
    setAutoScroll(false);
    selectionModel()->setCurrentIndex(m_model.index(name ? m_model.rowOf(*name) : -1, 0),
                                      QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    setAutoScroll(true);
}

void LockTable::advanceBars()
{
    viewport()->update(columnViewportPosition(ttlColumn), 0, columnWidth(ttlColumn), viewport()->height());
}

void LockTable::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected)
{
    Table::selectionChanged(selected, deselected);
    if (!m_isHighlighting && !selected.isEmpty() && selected.first().isValid())
        Q_EMIT lockChosen(m_model.lockAt(selected.first().top()).state().name);
}

void LockTable::resizeEvent(QResizeEvent* event)
{
    // In a narrow window the name matters more than what the details show anyway.
    const int characters = width() / fontMetrics().horizontalAdvance(u'0');
    for (const auto& [column, needs] : {std::pair(LockColumn::HeldFor, 110),
                                        {LockColumn::Kind, 90},
                                        {LockColumn::Count, 82},
                                        {LockColumn::Holder, 76}})
        setColumnHidden(static_cast<int>(column), characters < needs);
    Table::resizeEvent(event);
}

} // namespace lockscope::ui
