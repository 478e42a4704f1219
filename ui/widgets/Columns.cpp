#include "ui/widgets/Columns.h"

#include <QAction>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <QTableView>

namespace lockscope::ui {

namespace {

constexpr int cellPadding = 2 * theme::gap;
constexpr double widestColumn = 500;

} // namespace

Columns::Columns(QTableView& table, const QList<Heading>& headings)
    : QObject(&table)
    , m_table(table)
{
    auto* header = table.horizontalHeader();
    header->setContextMenuPolicy(Qt::ActionsContextMenu);
    for (int index = 0; index < headings.size(); ++index) {
        auto& column = m_columns.emplace_back(Column{headings[index]});
        if (column.heading.width == 0) {
            header->setSectionResizeMode(index, QHeaderView::Stretch);
            continue;
        }
        column.toggle = header->addAction(column.heading.title, this, [this, index](bool isWanted) {
            m_columns[index].isWanted = isWanted;
            fit();
        });
        column.toggle->setCheckable(true);
    }
    header->addAction(QString())->setSeparator(true);
    header->addAction(tr("&Reset Columns"), this, [this] { setChoices({}); });

    connect(header, &QHeaderView::sectionResized, this, [this](int index, int /*before*/, int width) {
        if (!m_isFitting && width > 0 && m_columns[index].toggle != nullptr)
            m_columns[index].width = static_cast<double>(width - cellPadding) / theme::widthOfDigits(1);
    });
    theme::keepScaled(this, [this] { fit(); });
}

void Columns::fit()
{
    const QScopedValueRollback fitting(m_isFitting, true);
    const QFontMetrics titles(theme::font(TextStyle::Caption));
    for (int index = 0; index < m_columns.size(); ++index) {
        const auto& [heading, toggle, isWanted, width] = m_columns[index];
        if (!toggle)
            continue;
        toggle->setChecked(isWanted.value_or(m_table.width() >= theme::widthOfDigits(heading.needs)));
        m_table.setColumnHidden(index, !toggle->isChecked());
        const int usual = std::max(theme::widthOfDigits(heading.width), titles.horizontalAdvance(heading.title));
        m_table.setColumnWidth(index, (width ? theme::widthOfDigits(*width) : usual) + cellPadding);
    }
}

QList<QAction*> Columns::actions() const
{
    return m_table.horizontalHeader()->actions();
}

QStringList Columns::choices() const
{
    QStringList choices;
    for (int index = 0; const auto& column : m_columns) {
        const auto place = QStringLiteral("%1:").arg(index++);
        if (column.isWanted)
            choices << place + (*column.isWanted ? "shown" : "hidden");
        if (column.width)
            choices << place + QString::number(*column.width, 'f', 2);
    }
    return choices;
}

void Columns::setChoices(const QStringList& choices)
{
    for (int index = 0; auto& column : m_columns) {
        const auto place = QStringLiteral("%1:").arg(index++);
        column.isWanted.reset();
        column.width.reset();
        for (const auto& choice : choices) {
            const auto value = choice.startsWith(place) ? choice.sliced(place.size()) : QString();
            if (value == "shown" || value == "hidden")
                column.isWanted = value == "shown";
            else if (const auto width = value.toDouble(); width > 0 && width < widestColumn)
                column.width = width;
        }
    }
    fit();
}

} // namespace lockscope::ui
