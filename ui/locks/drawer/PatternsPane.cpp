#include "ui/locks/drawer/PatternsPane.h"

#include "lockscope/base/text/Units.h"
#include "ui/locks/text/Wording.h"
#include "ui/session/Session.h"
#include "ui/widgets/TableView.h"

#include <QPainter>

#include <numeric>

namespace lockscope::ui {

namespace {

using inspect::PatternFigures;

enum class PatternColumn { Pattern, Locks, Stuck, Waiting, Rate, Contention, Trend };

/// The latest rate against the mean of the steps before it, where the difference is more than chance.
QString trendOf(const PatternFigures& figures)
{
    auto earlier = figures.trend.mid(0, std::max<qsizetype>(figures.trend.size() - PatternFigures::stepsInRate, 0));
    earlier.removeIf([](double rate) { return std::isnan(rate); });
    if (earlier.size() < 2)
        return unknownValue;
    const auto mean = std::reduce(earlier.begin(), earlier.end()) / static_cast<double>(earlier.size());
    const auto noise =
        3 * std::sqrt(std::max(mean, 0.1) / toSeconds(PatternFigures::stepsInRate * PatternFigures::step));
    if (std::abs(figures.releasesPerSecond - mean) <= std::max(mean / 4, noise))
        return Tr::tr("Steady");
    return figures.releasesPerSecond > mean ? Tr::tr("Rising") : Tr::tr("Falling");
}

Cell patternCell(const PatternFigures& figures, int column)
{
    switch (static_cast<PatternColumn>(column)) {
    case PatternColumn::Pattern:
        return figures.pattern.isEmpty() ? Cell{Tr::tr("All others"), Tone::Muted} : nameCell(figures.pattern);
    case PatternColumn::Locks:
        return {formatCount(figures.held)};
    case PatternColumn::Stuck:
        return {formatCount(figures.stuck), figures.stuck > 0 ? Tone::Danger : Tone::Muted};
    case PatternColumn::Waiting:
        return waitingCell(figures.waiting);
    case PatternColumn::Rate:
        return {(figures.isCounted ? QStringLiteral("%1") : QStringLiteral("≥ %1"))
                    .arg(formatRate(figures.releasesPerSecond))};
    case PatternColumn::Contention:
        return {figures.contention ? Tr::tr("%1 %").arg(qRound(*figures.contention * 100)) : unknownValue,
                figures.contention >= 0.005 ? Tone::Text : Tone::Muted};
    case PatternColumn::Trend:
        return {trendOf(figures), Tone::Muted};
    }
    Q_UNREACHABLE();
}

RecordModel<PatternFigures>::Format patternFormat()
{
    using enum Heading::Look;
    return {.headings = {{Tr::tr("Pattern"), 0, Code},
                         {Tr::tr("Locks"), 6, Figure},
                         {Tr::tr("Stuck"), 5, Figure},
                         {Tr::tr("Waiting"), 6, Figure, 84},
                         {Tr::tr("Releases"), 9, Figure, 0,
                          Tr::tr("In the last 30 s. It is a lower bound where releases are not announced.")},
                         {Tr::tr("Contention"), 6, Figure, 0,
                          Tr::tr("The share of sampled holds that had a waiter, in the last 30 s.")},
                         {Tr::tr("Trend"), 18, Words, 0, Tr::tr("Releases a second, over the last five minutes.")}},
            .cellOf = patternCell,
            .isSame = [](const PatternFigures& a, const PatternFigures& b) { return a.pattern == b.pattern; }};
}

class TrendDelegate : public CellDelegate {
public:
    TrendDelegate(const RecordModel<PatternFigures>& model, QObject* parent)
        : CellDelegate(parent)
        , m_model(model)
    {
    }

protected:
    void paintContent(QPainter& painter, const QRect& area, const QModelIndex& index) const override
    {
        const int textWidth = theme::widthOfDigits(7);
        CellDelegate::paintContent(painter, QRect(area.topLeft(), QSize(textWidth, area.height())), index);
        const QRectF plot = area.adjusted(textWidth, theme::gap * 3 / 4, 0, -theme::gap * 3 / 4);
        const auto& trend = m_model.rowAt(index.row()).trend;
        double highest = 0.1;
        for (const auto rate : trend)
            highest = std::fmax(highest, rate);
        const auto width = plot.width() / PatternFigures::stepsKept;
        for (auto left = plot.right() - width * static_cast<double>(trend.size()); const auto rate : trend) {
            const auto height = std::max(plot.height() * rate / highest, 1.0);
            if (!std::isnan(rate))
                painter.fillRect(QRectF(left, plot.bottom() - height, std::max(width - 1, 1.0), height),
                                 theme::color(Tone::Accent));
            left += width;
        }
    }

private:
    const RecordModel<PatternFigures>& m_model;
};

} // namespace

PatternsPane::PatternsPane(Session& session)
    : Pane(session)
    , m_model(new RecordModel<PatternFigures>(patternFormat(), this))
{
    layOut("patterns", tr("Name patterns"), *m_model);
    table().setItemDelegateForColumn(static_cast<int>(PatternColumn::Trend), new TrendDelegate(*m_model, this));
    connect(&session, &Session::refreshed, this, &PatternsPane::refresh);
    connect(&session, &Session::serverChanged, this, &PatternsPane::refresh);
    connect(&table(), &TableView::activated, this, [this](const QModelIndex& index) {
        Q_EMIT patternRequested(QByteArray(m_model->rowAt(index.row()).pattern));
    });
}

void PatternsPane::refresh()
{
    if (!isVisible())
        return;
    const bool isLive = !session().isPast() && session().health() == Session::Health::Live;
    std::vector<PatternFigures> rows;
    std::ranges::copy_if(
        isLive ? session().snapshot()->patterns : QList<PatternFigures>(), std::back_inserter(rows),
        [this](const PatternFigures& figures) { return search().isEmpty() || search().matchesName(figures.pattern); });
    std::ranges::sort(rows, {},
                      [](const PatternFigures& figures) { return std::pair(figures.stuck == 0, figures.pattern); });
    m_model->setRows(rows);
    explain(tr("The parts of names that look like ids are replaced by *."),
            isLive ? tr("No lock has been seen yet.") : tr("These are only known while the server is seen live."));
}

Exportable PatternsPane::exportable() const
{
    return exportableOf("patterns", m_model->rows());
}

} // namespace lockscope::ui
