#include "ui/widgets/TableView.h"

#include "lockscope/base/text/Csv.h"
#include "ui/widgets/Badge.h"
#include "ui/widgets/Columns.h"
#include "ui/widgets/ElidedLabel.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

namespace lockscope::ui {

namespace {

/// Lines its titles up with the cells. The style would set room aside for a sort arrow in every column.
class QuietHeader : public QHeaderView {
public:
    QuietHeader()
        : QHeaderView(Qt::Horizontal)
    {
        setSectionsClickable(true);
    }

protected:
    [[nodiscard]] QSize sectionSizeFromContents(int /*section*/) const override
    {
        return {0, theme::lineHeight() + theme::gap * 3 / 2};
    }

    void paintSection(QPainter* painter, const QRect& cell, int section) const override
    {
        const int arrow = theme::scaled(12);
        const bool isSorted = isSortIndicatorShown() && sortIndicatorSection() == section;
        const auto title = model()->headerData(section, orientation()).toString();
        const auto alignment = model()->headerData(section, orientation(), Qt::TextAlignmentRole).toInt();

        painter->fillRect(cell, theme::surface());
        painter->fillRect(QRect(cell.bottomLeft(), cell.bottomRight()), theme::line());
        painter->setFont(theme::font(TextStyle::Caption));
        painter->setPen(theme::color(isSorted ? Tone::Accent : Tone::Muted));
        QRect text;
        painter->drawText(cell.adjusted(theme::gap, 0, -theme::gap, 0), alignment | Qt::AlignVCenter, title, &text);
        if (isSorted) {
            const int left = (alignment & Qt::AlignRight) != 0 ? text.left() - arrow - 1 : text.right() + 3;
            theme::icon(sortIndicatorOrder() == Qt::AscendingOrder ? "chevron-up" : "chevron-down", Tone::Accent)
                .paint(painter, left, cell.center().y() - arrow / 2 + 1, arrow, arrow);
        }
    }
};

} // namespace

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const auto& cell = option.rect;
    if (option.state.testFlag(QStyle::State_Selected)) {
        painter->fillRect(cell, theme::wash(Tone::Accent));
        if (index.column() == 0 && option.widget->hasFocus())
            painter->fillRect(QRect(cell.topLeft(), QSize(theme::scaled(3), cell.height())),
                              theme::color(Tone::Accent));
    }
    painter->save();
    paintContent(*painter, cell.adjusted(theme::gap, 0, -theme::gap, 0), index);
    painter->restore();
}

void CellDelegate::paintContent(QPainter& painter, const QRect& area, const QModelIndex& index) const
{
    using Role = QModelRoleData;
    std::array roles{Role(MarkRole),
                     Role(Qt::DisplayRole),
                     Role(Qt::FontRole),
                     Role(Qt::ForegroundRole),
                     Role(Qt::TextAlignmentRole),
                     Role(Qt::DecorationRole),
                     Role(NoteRole),
                     Role(IndentRole)};
    index.multiData(roles);
    const auto data = [&roles](int role) { return *QModelRoleDataSpan(roles).dataForRole(role); };

    if (const auto mark = data(MarkRole); mark.isValid()) {
        paintBadge(painter, area, mark.value<Mark>());
        return;
    }
    const auto font = data(Qt::FontRole);
    const auto color = data(Qt::ForegroundRole);
    const auto alignment = data(Qt::TextAlignmentRole).toInt() | Qt::AlignVCenter;
    const auto icon = data(Qt::DecorationRole).value<QIcon>();
    const auto note = data(NoteRole).toString();
    const auto noteFont = theme::font(TextStyle::Caption);
    const int noteWidth = note.isEmpty() ? 0 : QFontMetrics(noteFont).horizontalAdvance(note) + theme::gap;
    const int iconSize = theme::scaled(theme::iconSize);
    const int indent = !icon.isNull() || data(IndentRole).toBool() ? iconSize + theme::gap / 2 : 0;
    const auto room = area.adjusted(indent, 0, -noteWidth, 0);

    icon.paint(&painter, area.left(), area.center().y() - iconSize / 2 + 1, iconSize, iconSize);
    if (font.isValid())
        painter.setFont(font.value<QFont>());
    painter.setPen(color.isValid() ? color.value<QColor>() : theme::color(Tone::Text));
    const auto elision = font.isValid() ? Qt::ElideMiddle : Qt::ElideRight;
    QRect drawn;
    painter.drawText(
        room, alignment | Qt::TextSingleLine,
        painter.fontMetrics().elidedText(abridged(data(Qt::DisplayRole).toString()), elision, room.width()), &drawn);
    if (note.isEmpty())
        return;
    painter.setFont(noteFont);
    painter.setPen(theme::color(Tone::Muted));
    painter.drawText(QRect(drawn.right() + theme::gap, area.top(), noteWidth, area.height()), Qt::AlignVCenter, note);
}

TableView::TableView()
{
    setHorizontalHeader(new QuietHeader);
    setItemDelegate(new CellDelegate(this));
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    setCornerButtonEnabled(false);
    setRowPadding(13);
    horizontalHeader()->setMinimumSectionSize(5 * theme::gap);
}

TableView::TableView(CellModel& model)
    : TableView()
{
    setModel(&model);
    m_columns = new Columns(*this, model.headings());
}

void TableView::makeCompact()
{
    setRowPadding(theme::gap);
}

void TableView::setRowPadding(int padding)
{
    theme::keepScaled(this,
                      [this, padding] { verticalHeader()->setDefaultSectionSize(theme::lineHeight() + padding); });
}

int TableView::heightFor(int rows) const
{
    return horizontalHeader()->sizeHint().height() + rows * verticalHeader()->defaultSectionSize();
}

void TableView::holdRowsInView()
{
    connect(model(), &QAbstractItemModel::layoutAboutToBeChanged, this,
            [this] { m_topRow = rowAt(0) > 0 ? model()->index(rowAt(0), 0) : QModelIndex(); });
    connect(model(), &QAbstractItemModel::layoutChanged, this, [this] {
        if (!m_topRow.isValid())
            return;
        executeDelayedItemsLayout();
        verticalScrollBar()->setValue(m_topRow.row());
    });
}

void TableView::resizeEvent(QResizeEvent* event)
{
    if (m_columns)
        m_columns->fit();
    QTableView::resizeEvent(event);
}

void TableView::focusInEvent(QFocusEvent* event)
{
    QTableView::focusInEvent(event);
    // The selected row is what shows the focus.
    const bool byKeyboard = event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason;
    if (byKeyboard && !selectionModel()->hasSelection())
        selectRow(rowAt(0));
}

void TableView::keyPressEvent(QKeyEvent* event)
{
    if (!event->matches(QKeySequence::Copy)) {
        QTableView::keyPressEvent(event);
        return;
    }
    QStringList cells;
    for (const auto& index : selectionModel()->selectedIndexes()) {
        const auto text = index.data(Qt::AccessibleTextRole).toString();
        const bool isFigure = (index.data(Qt::TextAlignmentRole).toInt() & Qt::AlignRight) != 0;
        cells << (isFigure ? text : withoutFormulas(text));
    }
    if (!cells.isEmpty())
        QGuiApplication::clipboard()->setText(cells.join(u'\t'));
}

} // namespace lockscope::ui
