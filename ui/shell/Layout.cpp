#include "ui/shell/Layout.h"

#include "ui/widgets/Columns.h"
#include "ui/widgets/TableView.h"

#include <QSplitter>

namespace lockscope::ui {

namespace {

/// Those of its dialogs are left out.
template <typename Part>
QList<Part*> namedParts(const QWidget& window)
{
    auto parts = window.findChildren<Part*>();
    parts.removeIf([&window](const Part* part) { return part->objectName().isEmpty() || part->window() != &window; });
    return parts;
}

QString columnsKey(const TableView& table)
{
    return "columns/" + table.objectName();
}

} // namespace

QVariantMap layoutOf(const QWidget& window)
{
    QVariantMap layout{{"geometry", window.saveGeometry()}};
    for (const auto* splitter : namedParts<QSplitter>(window))
        layout[splitter->objectName()] = splitter->saveState();
    for (const auto* table : namedParts<TableView>(window)) {
        if (table->columns())
            layout[columnsKey(*table)] = table->columns()->choices().join(u' ');
    }
    return layout;
}

void applyLayout(const QVariantMap& layout, QWidget& window)
{
    window.restoreGeometry(layout["geometry"].toByteArray());
    applySplitters(layout, window);
    for (const auto* table : namedParts<TableView>(window)) {
        if (table->columns())
            table->columns()->setChoices(layout[columnsKey(*table)].toString().split(u' '));
    }
}

void applySplitters(const QVariantMap& layout, QWidget& window)
{
    for (auto* splitter : namedParts<QSplitter>(window))
        splitter->restoreState(layout[splitter->objectName()].toByteArray());
}

} // namespace lockscope::ui
