#include "ui/locks/list/LockTableView.h"

#include "ui/locks/list/LockModel.h"
#include "ui/locks/text/Wording.h"

#include <QActionGroup>
#include <QHeaderView>
#include <QKeyEvent>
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
        if (!m_model.rowAt(index.row()).lock)
            return;
        const auto& lock = *m_model.rowAt(index.row()).lock;
        const auto left = m_model.ttlOf(lock);
        const auto text = !left && lock.state().isHeld() ? QStringLiteral("∞") : describeTtl(lock.state(), left);
        const bool isStale = m_model.isStale(lock);
        const auto metrics = painter.fontMetrics();
        const int textWidth = std::max(metrics.horizontalAdvance(text), metrics.horizontalAdvance("00 min"));
        painter.setPen(theme::color(isStale ? Tone::Muted : Tone::Text));
        painter.drawText(area, Qt::AlignRight | Qt::AlignVCenter, text);

        const double thickness = theme::isPresenting() ? theme::scaled(8) : 6;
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
        const auto color = theme::color(isStale ? Tone::Muted : markOf(lock).tone);
        painter.setBrush(QBrush(color, isStale ? Qt::Dense5Pattern : Qt::SolidPattern));
        painter.drawRoundedRect(bar, thickness / 2, thickness / 2);
    }

private:
    const LockModel& m_model;
};

} // namespace

LockTableView::LockTableView(LockModel& model)
    : TableView(model)
    , m_model(model)
    , m_sorting(new QActionGroup(this))
{
    setAccessibleName(tr("Locks"));
    setItemDelegateForColumn(ttlColumn, new TtlDelegate(model, this));
    addSortActions();
    horizontalHeader()->setSortIndicator(static_cast<int>(LockQuery().sortBy), LockQuery().order);
    setSortingEnabled(true);
    connect(this, &LockTableView::clicked, this, [this](const QModelIndex& index) {
        if (index.column() == static_cast<int>(LockColumn::Name))
            toggleGroupAt(index);
    });
    const auto noteKindColumn = [this] { m_model.setNarrow(isColumnHidden(static_cast<int>(LockColumn::Kind))); };
    connect(horizontalHeader(), &QHeaderView::sectionResized, this, noteKindColumn);
    noteKindColumn();
}

void LockTableView::addSortActions()
{
    for (int column = 0; const auto& heading : m_model.headings()) {
        auto* action = m_sorting->addAction(heading.title);
        action->setCheckable(true);
        const auto usual = heading.look == Heading::Look::Figure ? Qt::DescendingOrder : Qt::AscendingOrder;
        const auto reverse = usual == Qt::AscendingOrder ? Qt::DescendingOrder : Qt::AscendingOrder;
        connect(action, &QAction::triggered, this, [this, column, usual, reverse] {
            const auto* header = horizontalHeader();
            const bool isAgain = header->sortIndicatorSection() == column && header->sortIndicatorOrder() == usual;
            sortByColumn(column, isAgain ? reverse : usual);
        });
        ++column;
    }
    connect(horizontalHeader(), &QHeaderView::sortIndicatorChanged, this,
            [this](int column) { m_sorting->actions().at(column)->setChecked(true); });
}

QList<QAction*> LockTableView::sortActions() const
{
    return m_sorting->actions();
}

void LockTableView::highlight(const RowId& id)
{
    const auto index = m_model.index(m_model.listing()->rowOf(id), 0);
    if (index.isValid() && selectionModel()->isSelected(index))
        return;

    const QScopedValueRollback highlighting(m_isHighlighting, true);
    // A lock that comes back must not pull the view away from where the user has scrolled.
    setAutoScroll(false);
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    setAutoScroll(true);
}

void LockTableView::advanceBars()
{
    viewport()->update(columnViewportPosition(ttlColumn), 0, columnWidth(ttlColumn), viewport()->height());
}

QByteArrayList LockTableView::namesInView() const
{
    QByteArrayList names;
    // Just after the list has shrunk, the view can still be scrolled past its end.
    const int screenful = height() / verticalHeader()->defaultSectionSize();
    const int first = rowAt(0) >= 0 ? rowAt(0) : std::max(m_model.rowCount() - screenful, 0);
    for (int row = first; row < std::min(first + screenful, m_model.rowCount()); ++row) {
        if (const auto* lock = m_model.rowAt(row).lock)
            names << lock->state().name;
    }
    return names;
}

void LockTableView::toggleGroupAt(const QModelIndex& index)
{
    if (const auto& row = m_model.rowAt(index.row()); !row.lock)
        m_model.setExpanded(*row.group, !m_model.listing()->query.expands(*row.group));
}

void LockTableView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected)
{
    TableView::selectionChanged(selected, deselected);
    if (!m_isHighlighting && !selected.isEmpty() && selected.first().isValid())
        Q_EMIT rowChosen(m_model.rowAt(selected.first().top()).id());
}

void LockTableView::keyPressEvent(QKeyEvent* event)
{
    const auto row = currentIndex().isValid() ? m_model.rowAt(currentIndex().row()) : LockRow();
    const int key = row.group ? event->key() : 0;
    if (key == Qt::Key_Left && row.lock)
        selectRow(m_model.listing()->rowOf({.group = row.group->key}));
    else if (key == Qt::Key_Left || key == Qt::Key_Right)
        m_model.setExpanded(*row.group, key == Qt::Key_Right);
    else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space)
        toggleGroupAt(currentIndex());
    else
        TableView::keyPressEvent(event);
}

} // namespace lockscope::ui
