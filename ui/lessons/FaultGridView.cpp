#include "ui/lessons/FaultGridView.h"

#include "ui/widgets/CellModel.h"
#include "ui/widgets/Controls.h"

#include <QHeaderView>
#include <QPainter>
#include <QRegularExpression>
#include <QStyledItemDelegate>

namespace lockscope::ui {

namespace {

constexpr auto sentenceRole = Qt::AccessibleDescriptionRole;

class VerdictDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const double em = slide::em(option.font);
        const auto mark = index.data(MarkRole).value<Mark>();
        const auto cell = QRectF(option.rect).adjusted(2, 2, -2, -2);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->fillRect(option.rect, theme::surface());
        // Failures are solid, so that they stand out at a distance and without colour.
        const bool isSolid = mark.tone == Tone::Danger;
        const auto color = theme::color(mark.tone);
        slide::fillRounded(*painter, cell, em / 3, isSolid ? color : theme::wash(mark.tone));
        if (!mark.word.isEmpty()) {
            const auto ink = isSolid ? Tone::OnAccent : mark.tone;
            const QRectF icon(cell.left() + em / 3, cell.center().y() - 0.55 * em, 1.1 * em, 1.1 * em);
            theme::icon(mark.icon, ink).paint(painter, icon.toRect());
            painter->setFont(slide::scaled(option.font, 0.9, QFont::Bold));
            // A number stays with the word before it.
            static const QRegularExpression spaceBeforeNumber(QStringLiteral(" (?=\\d)"));
            slide::write(*painter, cell.adjusted(1.7 * em, -1, -2, 1),
                         QString(mark.word).replace(spaceBeforeNumber, QChar(QChar::Nbsp)), theme::color(ink),
                         Qt::AlignVCenter | Qt::TextWordWrap);
        }
        if (option.state.testAnyFlags(QStyle::State_Selected | QStyle::State_HasFocus)) {
            painter->setPen(QPen(theme::color(Tone::Text), 3,
                                 option.state.testFlag(QStyle::State_Selected) ? Qt::SolidLine : Qt::DotLine));
            painter->setBrush(Qt::NoBrush);
            painter->drawRoundedRect(cell, em / 3, em / 3);
        }
        painter->restore();
    }
};

} // namespace

FaultGridView::FaultGridView(BackgroundWork& background)
    : m_background(background)
{
    setProperty("look", "card");
    setAccessibleName(tr("Recipes against faults"));
    setItemDelegate(new VerdictDelegate(this));
    setShowGrid(false);
    setCornerButtonEnabled(false);
    setTabKeyNavigation(false);
    setEditTriggers(NoEditTriggers);
    setSelectionMode(SingleSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (auto* header : {horizontalHeader(), verticalHeader()}) {
        header->setSectionResizeMode(QHeaderView::Stretch);
        header->setMinimumSectionSize(1);
        header->setSectionsClickable(false);
    }
    horizontalHeader()->setDefaultAlignment(Qt::AlignCenter | Qt::Alignment(Qt::TextWordWrap));
    connect(this, &QTableWidget::itemSelectionChanged, this, &FaultGridView::changed);
}

void FaultGridView::setServer(const std::optional<redis::Server>& server)
{
    m_server = server;
    if (m_grid)
        m_grid->disconnect(this);
    m_grid.reset();
    setRowCount(0);
}

void FaultGridView::prepare()
{
    if (rowCount() == 0)
        refill();
}

void FaultGridView::refill()
{
    if (isFilling())
        return;
    const auto recipes = lessons::FaultGrid::rows();
    const auto faults = lessons::FaultGrid::columns();
    clearContents();
    setRowCount(static_cast<int>(recipes.size()));
    setColumnCount(static_cast<int>(faults.size()));
    setVerticalHeaderLabels(recipes);
    setHorizontalHeaderLabels(faults);
    m_filled = 0;
    m_errors.clear();

    m_grid = makeClosing<lessons::FaultGrid>(m_background, m_server);
    connect(m_grid.get(), &lessons::FaultGrid::filled, this, &FaultGridView::fill);
    connect(m_grid.get(), &lessons::FaultGrid::finished, this, [this] {
        m_grid.reset();
        Q_EMIT changed();
    });
    m_grid->start();
    Q_EMIT changed();
}

CaptionView::Caption FaultGridView::caption() const
{
    const auto progress =
        isFilling() ? QStringLiteral("%1/%2").arg(m_filled).arg(rowCount() * columnCount()) : QString();
    if (const auto selected = selectedItems(); !selected.isEmpty()) {
        const auto* cell = selected.first();
        return {tr("%1: %2").arg(selectedTitle(), cell->data(sentenceRole).toString()),
                cell->data(MarkRole).value<Mark>().tone, progress};
    }
    if (!m_errors.isEmpty())
        return {tr("Some runs failed. Press R to run the grid again. %1").arg(m_errors.first()), Tone::Danger,
                progress};
    if (isFilling())
        return {tr("Running each recipe against each fault on a real Redis server…"), Tone::Accent, progress};
    return {
        tr("No row is safe throughout. Even tokens fail in a failover, because their counter is lost with the lock. "
           "Only the stock’s own database can always refuse a stale write. Pick a cell to see why.")};
}

QString FaultGridView::selectedTitle() const
{
    return tr("%1 against “%2”")
        .arg(lessons::FaultGrid::rows().value(currentRow()), lessons::FaultGrid::columns().value(currentColumn()));
}

std::optional<lessons::LessonRequest> FaultGridView::selectedRequest() const
{
    const auto selected = selectedIndexes();
    if (selected.isEmpty())
        return std::nullopt;
    return lessons::FaultGrid::requestAt(selected.first().row(), selected.first().column());
}

void FaultGridView::resizeEvent(QResizeEvent* event)
{
    // Room for two lines, which the header's own hint does not allow for.
    horizontalHeader()->setFixedHeight(2 * fontMetrics().height());
    QTableWidget::resizeEvent(event);
}

void FaultGridView::fill(int row, int column)
{
    const auto verdict = *m_grid->cellAt(row, column);
    const auto mark = verdict ? slide::markOf(*verdict) : Mark{tr("Did not run"), "question", Tone::Warning};
    const auto sentence = verdict ? verdict->sentence : verdict.error().message;
    if (!verdict)
        m_errors << sentence;

    auto* cell = new QTableWidgetItem(mark.word);
    cell->setData(MarkRole, QVariant::fromValue(mark));
    cell->setData(sentenceRole, sentence);
    cell->setToolTip(plainToolTip(sentence));
    setItem(row, column, cell);
    ++m_filled;
    Q_EMIT changed();
}

} // namespace lockscope::ui
